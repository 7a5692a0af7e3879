import { mergeMap, type OperatorFunction } from 'rxjs';
import { branch } from '../../random/mix.js';
import { Random } from '../../random/random.js';
import { callable } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Child, Context, Scored } from '../candidate.js';
import { worstIfUndefined } from './evaluate.js';

type Values = number | readonly number[];

/** One objective or several, now or later. A noisy one draws from `random`, so that a seed still gives one result. */
export type AsyncFitness<G, S> = (
  genome: G,
  context: Context<S>,
  random: Random,
) => Values | PromiseLike<Values>;

/**
 * Scores each child by a function that may wait, at the cost of one evaluation.
 *
 * @example evaluateAsync(async (genome) => (await simulate(genome)).cost)
 */
export function evaluateAsync<G, S>(
  fitnessOf: AsyncFitness<G, S>,
): OperatorFunction<Child<G, S>, Scored<G, S>> {
  decode(callable(), fitnessOf, 'the fitness of `evaluateAsync`');
  return mergeMap(async (child) => {
    const { genome, context, key } = child;
    context.spend(1);
    const fitness = [await fitnessOf(genome, context, new Random(key))].flat().map(worstIfUndefined);
    return { ...child, stage: 'scored' as const, key: branch(key, 0), fitness };
  });
}
