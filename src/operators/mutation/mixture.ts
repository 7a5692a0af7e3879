import type { Random } from '../../random/random.js';
import type { Context } from '../candidate.js';
import type { Mutation } from '../stages/mutate.js';

/**
 * Applies whichever mutation `choose` gives for the child, and names that one in its origin.
 *
 * @example mixture((_, { generation }) => (generation < 10 ? bold : careful))
 */
export function mixture<G, S>(
  choose: (random: Random, context: Context<S>) => Mutation<G, S>,
): Mutation<G, S> {
  function draw(random: Random, context: Context<S>): Mutation<G, S> {
    const mutation = choose(random, context);
    return mutation.draw?.(random, context) ?? mutation;
  }
  const mutate: Mutation<G, S> = (genome, context, random) => draw(random, context)(genome, context, random);
  return Object.assign(mutate, { draw });
}
