import { defer, mergeMap, type OperatorFunction, reduce } from 'rxjs';
import type { Context, Recipe, Scored } from '../candidate.js';
import { byFitness } from '../individual.js';
import { copies, type Unscored } from './copies.js';

/**
 * Sends `size` copies of each candidate through the stages, each with random numbers of its own,
 * and keeps the best child of each slot. After `select`, the whole brood has the same parents.
 *
 * @example pipe(select(selectors), brood(10, pipe(crossover(subtreeCrossover()), evaluate(nmse()))))
 */
export function brood<G, S, In extends Unscored<G, S>>(
  size: number,
  stages: OperatorFunction<In, Scored<G, S>>,
): OperatorFunction<In, Scored<G, S>> {
  const multiplied = copies<In>(size);
  function keepBetter(best: Map<Context<S>, Scored<G, S>>, child: Scored<G, S>) {
    const rival = best.get(child.context);
    // Keys settle ties, because a stage may change the order in which children arrive.
    return !rival || (byFitness.compare(child, rival) || child.key - rival.key) < 0
      ? best.set(child.context, child)
      : best;
  }
  return (candidates) =>
    defer(() =>
      candidates.pipe(
        multiplied,
        stages,
        reduce(keepBetter, new Map()),
        mergeMap((best) => best.values()),
      ),
    );
}

/** A brood in which each child has parents of its own: the whole recipe, `size` times for each slot. */
export const polygenic = <G, S>(size: number, recipe: Recipe<G, S>): Recipe<G, S> => brood(size, recipe);
