import { byFitness, compareFitness, type Fitness, type Rated } from '../individual.js';
import { isNowhereWorse } from './dominates.js';
import { boxOf, type EpsilonOptions, epsilonFrom } from './epsilon.js';

/** With two objectives, a front's latest box is its lowest in the second, so it speaks for all. */
function isCovered(box: Fitness, front: readonly Fitness[]): boolean {
  const first = box.length > 2 ? 0 : front.length - 1;
  for (let at = front.length - 1; at >= first; at--) if (isNowhereWorse(front[at], box)) return true;
  return false;
}

function firstOpenFront(box: Fitness, fronts: readonly Fitness[][]): number {
  let [low, high] = [0, fronts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isCovered(box, fronts[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Those whom nobody `dominates`, then those whom only they do, and so on. This is the efficient
 * non-dominated sort of Zhang et al. (2015): once sorted, nobody dominates an earlier member, so a
 * binary search places each for good. For two objectives it takes O(n log n).
 */
export function nonDominatedFronts<T extends Rated>(
  members: readonly T[],
  options: EpsilonOptions = {},
): T[][] {
  const epsilon = epsilonFrom(options, 'nonDominatedFronts');
  const sorted = members
    .map((member) => ({ member, box: boxOf(member.fitness, epsilon) }))
    .sort((a, b) => compareFitness(a.box, b.box) || byFitness.compare(a.member, b.member));
  const fronts: T[][] = [];
  const boxes: Fitness[][] = [];
  let rank = 0;
  sorted.forEach(({ member, box }, at) => {
    const isTwin = at > 0 && byFitness.equals(member, sorted[at - 1].member);
    if (!isTwin) {
      rank = firstOpenFront(box, boxes);
      boxes[rank] ??= [];
      boxes[rank].push(box);
    }
    fronts[rank] ??= [];
    fronts[rank].push(member);
  });
  return fronts;
}
