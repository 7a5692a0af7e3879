import type { Individual } from '../operators/individual.js';
import { errorToBeat, type Staircase } from '../operators/pareto/staircase.js';

export const staircaseOf = (front: readonly Individual[]): Staircase => ({
  sizes: front.map(({ size }) => size),
  errors: front.map(({ fitness }) => fitness[0]),
});

/** The front with these individuals considered too, or the same array if none of them joins it. */
export function extendFront<G>(
  front: readonly Individual<G>[],
  individuals: readonly Individual<G>[],
): readonly Individual<G>[] {
  const staircase = staircaseOf(front);
  const entrants = individuals.filter(({ size, fitness }) => fitness[0] < errorToBeat(staircase, size));
  // A run always has a best, even while nothing that it has seen is finite.
  if (entrants.length === 0) return front.length > 0 ? front : individuals.slice(0, 1);
  let lowest = Infinity;
  return [...front, ...entrants]
    .sort((a, b) => a.size - b.size || a.fitness[0] - b.fitness[0])
    .filter(({ fitness: [error] }) => {
      const isBetter = error < lowest;
      if (isBetter) lowest = error;
      return isBetter;
    });
}
