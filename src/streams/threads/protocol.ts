import { isSome, none, some } from '#option';
import type { Individual } from '../../operators/individual.js';
import type { Kin, Space } from '../../operators/space.js';
import type { Ending, Epoch } from '../islands/epoch.js';
import type { Readings } from '../measurements.js';
import { type PackedIndividuals, packIndividuals, unpackIndividuals } from '../packed-individuals.js';
import type { PackedState } from '../packed-state.js';
import type { Chunk, Outcome, Round } from '../round.js';

/** How a worker finds the algorithm: no function ever crosses a thread. */
export interface Address {
  readonly name: string;
  readonly options: unknown;
  /** False for a built-in algorithm. */
  readonly isOwn: boolean;
}

export type Request =
  | { readonly type: 'cistron/live'; readonly id: number; readonly epoch: Epoch<PackedState> }
  | { readonly type: 'cistron/start'; readonly address: Address; readonly problem: unknown }
  | {
      readonly type: 'cistron/breed';
      readonly id: number;
      readonly chunk: Chunk;
      readonly round?: PackedRound;
    };

export type Reply =
  /** A web worker loses the messages that come before it listens. */
  | { readonly type: 'listening' }
  | { readonly type: 'ready' }
  | { readonly type: 'bred'; readonly id: number; readonly outcomes: PackedOutcomes }
  | ({ readonly type: 'lived'; readonly id: number } & Ending<PackedState>)
  | { readonly type: 'failed'; readonly error: unknown }
  /** An `InputError` would lose its class on the way. */
  | { readonly type: 'refused'; readonly message: string };

/** A round whose members are given as changes to those that the worker already has. */
export interface PackedRound extends Omit<Round<never>, 'members'> {
  /** For each member, its index among the former members, or −1 for the next of the arrivals. */
  readonly sources: Int32Array;
  readonly arrivals: PackedIndividuals;
}

export function packRound<G>(
  { members, ...rest }: Round<G>,
  former: readonly Individual<G>[],
  space: Space<G>,
): PackedRound {
  const indexes = new Map<Individual<G>, number>();
  for (let index = 0; index < former.length; index++) indexes.set(former[index], index);
  const sources = new Int32Array(members.length);
  const arrivals: Individual<G>[] = [];
  for (let index = 0; index < members.length; index++) {
    sources[index] = indexes.get(members[index]) ?? -1;
    if (sources[index] < 0) arrivals.push(members[index]);
  }
  return { ...rest, sources, arrivals: packIndividuals(arrivals, space, former) };
}

export function unpackRound<G>(
  { sources, arrivals, ...rest }: PackedRound,
  former: readonly Individual<G>[],
  space: Space<G>,
): Round<G> {
  const arrived = unpackIndividuals(arrivals, space, former);
  const members: Individual<G>[] = [];
  for (let index = 0, next = 0; index < sources.length; index++)
    members.push(sources[index] < 0 ? arrived[next++] : former[sources[index]]);
  return { ...rest, members };
}

export interface PackedOutcomes {
  /** For each slot: its cost, whether it demands 64 bits, and its number of offspring. */
  readonly slots: Float64Array;
  /** By the slot's place in the chunk, for the slots that have any. */
  readonly readings: readonly (Readings | undefined)[];
  readonly offspring: PackedIndividuals;
}

export function packOutcomes<G>(
  outcomes: readonly Outcome<G>[],
  space: Space<G>,
  parents: Kin<G>,
): PackedOutcomes {
  const slots = new Float64Array(3 * outcomes.length);
  const all: Individual<G>[] = [];
  let end = 0;
  for (const { cost, demands64Bits, offspring } of outcomes) {
    slots[end++] = cost;
    slots[end++] = Number(demands64Bits);
    slots[end++] = isSome(offspring) ? offspring.value.length : 0;
    if (isSome(offspring)) for (const child of offspring.value) all.push(child);
  }
  const readings = outcomes.some((outcome) => outcome.readings)
    ? outcomes.map((outcome) => outcome.readings)
    : [];
  return { slots, readings, offspring: packIndividuals(all, space, parents) };
}

export function unpackOutcomes<G>(
  { slots, readings, offspring }: PackedOutcomes,
  space: Space<G>,
  parents: Kin<G>,
): Outcome<G>[] {
  const all = unpackIndividuals(offspring, space, parents);
  const outcomes: Outcome<G>[] = [];
  for (let at = 0, next = 0; at < slots.length; at += 3) {
    const count = slots[at + 2];
    outcomes.push({
      cost: slots[at],
      demands64Bits: slots[at + 1] === 1,
      readings: readings[at / 3],
      offspring: count > 0 ? some(all.slice(next, next + count)) : none,
    });
    next += count;
  }
  return outcomes;
}
