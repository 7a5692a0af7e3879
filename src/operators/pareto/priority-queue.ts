import * as t from 'io-ts';
import { mergeMap, type OperatorFunction } from 'rxjs';
import { memoised } from '../../math/memoised.js';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Parents, Slot } from '../candidate.js';
import { byFitness, firstOfEachHash, type Individual } from '../individual.js';
import type { Reinserter } from '../reinsertion/reinserter.js';

export interface ParetoQueue {
  /** The slots that a generation needs. */
  readonly poolSize: number;
  /** In place of `select`: it gives each popped member `shares` slots in a row, and as many to a newcomer. */
  pop<G = never, S = never>(): OperatorFunction<Slot<unknown, unknown>, Parents<G, S>>;
  /** Marks the popped members as expanded. They stay, so that `dropDuplicates` remembers them. */
  readonly reinsert: Reinserter;
  /** Ends a run when nothing is left to expand. */
  until(state: { readonly population: readonly Individual[] }): string | undefined;
}

const queueOptions = t.partial({ pops: wholeNumber(1, 1000), shares: wholeNumber(1, 1000) });

const isExpanded = ({ origin }: Individual) => origin.measurements?.expanded === 1;
const expanded = <G>(member: Individual<G>): Individual<G> => ({
  ...member,
  origin: { ...member.origin, measurements: { ...member.origin.measurements, expanded: 1 } },
});
/** Nothing in it depends on the seed. */
const byMerit = (a: Individual, b: Individual) =>
  byFitness.compare(a, b) || a.size - b.size || a.hash - b.hash;

/**
 * The population as a priority queue over size and error (Worm and Chiu 2013). Each generation pops up to `pops`
 * members, 3 by default, evenly spread over the front of those not yet expanded, the most accurate among them.
 */
export function paretoQueue(options: t.TypeOf<typeof queueOptions> = {}): ParetoQueue {
  const { pops = 3, shares = 1 } = decode(queueOptions, options, 'the options of `paretoQueue`');
  const popped = memoised((members: readonly Individual[]) => {
    const front: Individual[] = [];
    for (const member of members.filter((each) => !isExpanded(each)).sort(byMerit))
      if (member.size < (front.at(-1)?.size ?? Infinity)) front.push(member);
    const count = Math.min(pops, front.length);
    return Array.from(
      { length: count },
      (_, at) => front[Math.round((at * (front.length - 1)) / (count - 1 || 1))],
    );
  });
  return {
    poolSize: pops * shares,
    pop: <G, S>() =>
      mergeMap(({ context, key, newcomer }) => {
        const parent =
          newcomer === undefined && popped(context.population.members)[Math.floor(context.index / shares)];
        const passes = newcomer === undefined ? parent : context.index < shares || context.isRescoring;
        const genome = parent ? parent.genome : newcomer;
        const candidate = {
          stage: 'parents',
          context,
          key,
          parents: parent ? [parent] : [],
          genome,
          operators: [],
        };
        return passes ? [candidate as Parents<G, S>] : [];
      }),
    reinsert(parents, offspring, size) {
      const done = new Set(popped(parents));
      const members = parents.map((member) => (done.has(member) ? expanded(member) : member));
      const waiting = [...members.filter((member) => !isExpanded(member)), ...offspring].sort(byMerit);
      const everyone = firstOfEachHash([...members.filter(isExpanded), ...waiting]);
      // A full queue loses its least accurate members, but first keeps the best few of each size.
      const seen = new Map<number, number>();
      const place = (member: Individual) =>
        isExpanded(member)
          ? -1
          : (seen.set(member.size, (seen.get(member.size) ?? 0) + 1).get(member.size) as number);
      const placed = everyone.map((member) => ({ member, place: place(member) }));
      return placed
        .sort((a, b) => a.place - b.place)
        .slice(0, size)
        .map(({ member }) => member);
    },
    until: ({ population }) => (population.every(isExpanded) ? 'exhausted' : undefined),
  };
}
