import { defer, mergeMap, type OperatorFunction, reduce } from 'rxjs';
import { branch } from '../../random/mix.js';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { type Context, isNewcomer, type Parents, type Recipe, type Scored, type Slot } from '../candidate.js';
import { byFitness } from '../individual.js';

type Sire<G, S> = Slot<G, S> | Parents<G, S>;

const broodSize = wholeNumber(1, 1_000_000);

/**
 * Sends `size` copies of each candidate through the stages, each with random numbers of its own,
 * and keeps the best child of each slot. After `select`, the whole brood has the same parents.
 *
 * @example pipe(select(selectors), brood(10, pipe(crossover(subtreeCrossover()), evaluate(nmse()))))
 */
export function brood<G, S, In extends Sire<G, S>>(
  size: number,
  stages: OperatorFunction<In, Scored<G, S>>,
): OperatorFunction<In, Scored<G, S>> {
  decode(broodSize, size, 'the size of a brood');
  function copies(candidate: In): In[] {
    const isAlone = candidate.stage === 'slot' ? candidate.newcomer !== undefined : isNewcomer(candidate);
    return isAlone
      ? [candidate]
      : Array.from({ length: size }, (_, copy) => ({ ...candidate, key: branch(candidate.key, 2 + copy) }));
  }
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
        mergeMap(copies),
        stages,
        reduce(keepBetter, new Map()),
        mergeMap((best) => best.values()),
      ),
    );
}

/** A brood in which each child has parents of its own: the whole recipe, `size` times for each slot. */
export const polygenic = <G, S>(size: number, recipe: Recipe<G, S>): Recipe<G, S> => brood(size, recipe);
