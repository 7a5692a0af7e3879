import { InputError } from '../../validation/input-error.js';
import type { Mutation } from '../stages/mutate.js';
import { mixture } from './mixture.js';

/**
 * Applies one of the mutations, drawn in proportion to its weight, which is 1 unless given.
 *
 * @example oneOf(onePoint(), [changeFunction(), 3])
 */
export function oneOf<G, S>(
  ...choices: (Mutation<G, S> | readonly [Mutation<G, S>, number])[]
): Mutation<G, S> {
  const mutations = choices.map((choice) => (typeof choice === 'function' ? choice : choice[0]));
  const weights = choices.map((choice) => (typeof choice === 'function' ? 1 : choice[1]));
  if (!weights.every((weight) => weight >= 0 && weight < Infinity) || !weights.some((weight) => weight > 0)) {
    throw new InputError(
      '`oneOf` needs at least one mutation with a positive weight, and none with a negative one.',
    );
  }
  return mixture((random) => mutations[random.weighted(weights)]);
}
