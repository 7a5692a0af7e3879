import { crowdedOrder } from '../pareto/by-rank-and-crowding.js';
import { type EpsilonOptions, epsilonFrom } from '../pareto/epsilon.js';
import { nonDominatedFronts } from '../pareto/non-dominated-fronts.js';
import type { Reinserter } from './reinserter.js';

/**
 * NSGA-II (Deb et al., 2002): whole fronts of parents and offspring together, and then the least
 * crowded of the first front that does not fit. With `epsilon`, the fronts are those of ε-dominance.
 */
export function nsga2Survival(options: EpsilonOptions = {}): Reinserter {
  const epsilon = epsilonFrom(options, 'nsga2Survival');
  return (parents, offspring, size) => {
    let room = size;
    return nonDominatedFronts([...parents, ...offspring], { epsilon }).flatMap((front) => {
      if (room === 0) return [];
      const staying =
        front.length <= room ? front : front.toSorted(crowdedOrder([front]).compare).slice(0, room);
      room -= staying.length;
      return staying;
    });
  };
}
