import type { Ord } from 'fp-ts/lib/Ord.js';
import { InputError } from '../../validation/input-error.js';
import { byFitness, type Fitness, type Rated } from '../individual.js';
import { crowdingDistances } from './crowding-distances.js';
import { type Epsilon, type EpsilonOptions, epsilonFrom, toleranceOf } from './epsilon.js';
import { nonDominatedFronts } from './non-dominated-fronts.js';

const areClose = (a: Fitness, b: Fitness, epsilon: Epsilon): boolean =>
  a.every((value, at) => value === b[at] || Math.abs(value - b[at]) <= toleranceOf(epsilon, at, a));

function frontsThenDuplicates(members: readonly Rated[], epsilon: Epsilon): Rated[][] {
  const kept: Rated[] = [];
  const duplicates: Rated[] = [];
  for (const member of members.toSorted(byFitness.compare)) {
    const isDuplicate = kept.length > 0 && areClose(member.fitness, kept[kept.length - 1].fitness, epsilon);
    (isDuplicate ? duplicates : kept).push(member);
  }
  return [...nonDominatedFronts(kept), duplicates];
}

/** The order of these fronts' members: the earlier front first, and within one the less crowded. */
export function crowdedOrder(
  fronts: readonly (readonly Rated[])[],
  distancesIn = crowdingDistances,
): Ord<Rated> {
  const standings = new Map<Rated, { rank: number; distance: number }>();
  fronts.forEach((front, rank) => {
    distancesIn(front).forEach((distance, at) => {
      standings.set(front[at], { rank, distance });
    });
  });
  function compare(first: Rated, second: Rated): -1 | 0 | 1 {
    const a = standings.get(first);
    const b = standings.get(second);
    if (!a || !b) throw new InputError('`byRankAndCrowding` can compare only the members that it was given.');
    if (a.rank !== b.rank) return a.rank < b.rank ? -1 : 1;
    return a.distance === b.distance ? 0 : a.distance > b.distance ? -1 : 1;
  }
  return { compare, equals: (a, b) => compare(a, b) === 0 };
}

/**
 * NSGA-II's order among the members. With `epsilon`, as in Operon, a member that is that close in
 * every objective to the last one kept, going down by fitness, is a duplicate and joins a last front.
 */
export function byRankAndCrowding(members: readonly Rated[], options: EpsilonOptions = {}): Ord<Rated> {
  const epsilon = epsilonFrom(options, 'byRankAndCrowding');
  return crowdedOrder(
    epsilon === undefined ? nonDominatedFronts(members) : frontsThenDuplicates(members, epsilon),
  );
}
