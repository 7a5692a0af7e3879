import { byFitness, firstOfEachHash, type Individual } from '../../operators/individual.js';
import type { Random } from '../../random/random.js';
import type { State } from '../state.js';

/** The islands that one of `count` takes migrants from. */
export const TOPOLOGIES = {
  ring: (at, count) => [(at + count - 1) % count],
  complete: (at, count) => Array.from({ length: count - 1 }, (_, step) => (at + 1 + step) % count),
  random: (at, count, random) => [(at + 1 + random.below(count - 1)) % count],
} satisfies Record<string, (at: number, count: number, random: Random) => number[]>;

export interface Archipelago {
  readonly count: number;
  readonly topology: keyof typeof TOPOLOGIES;
  /** The generations between migrations. */
  readonly interval: number;
  /** How many each island sends to each neighbour. */
  readonly migrants: number;
  readonly send: 'best' | 'random';
  readonly replace: 'worst' | 'random';
}

/** The islands after copies of some members have moved. Arrivals that are there already stay out, and half of a population stays at least. */
export function migrated<G>(
  islands: readonly State<G>[],
  { topology, migrants, send, replace }: Archipelago,
  random: Random,
): State<G>[] {
  const ordered = (members: readonly Individual<G>[], isRandom: boolean) =>
    isRandom ? random.shuffled(members) : members.toSorted(byFitness.compare);
  const leaving = islands.map(({ population }) => ordered(population, send === 'random').slice(0, migrants));
  return islands.map((island, at) => {
    const { population } = island;
    const known = new Set(population.map(({ hash }) => hash));
    const offered = TOPOLOGIES[topology](at, islands.length, random).flatMap((from) => leaving[from]);
    const arrivals = firstOfEachHash(ordered(offered, send === 'random'))
      .filter(({ hash }) => !known.has(hash))
      .slice(0, population.length >> 1);
    const staying = ordered(population, replace === 'random').slice(0, population.length - arrivals.length);
    return arrivals.length > 0 ? { ...island, population: [...staying, ...arrivals] } : island;
  });
}
