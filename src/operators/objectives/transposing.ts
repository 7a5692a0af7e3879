import { memoised } from '../../math/memoised.js';
import type { Individual, Population } from '../individual.js';
import type { Space } from '../space.js';
import type { Tuner } from '../stages/evaluate.js';

/** The best member for each hash. */
export const membersByHash = memoised(({ members, order }: Population) => {
  const best = new Map<number, Individual>();
  for (const member of members) {
    const rival = best.get(member.hash);
    if (!rival || order.compare(member, rival) < 0) best.set(member.hash, member);
  }
  return best;
});

/**
 * A transposition cache. A child that has the hash of a member takes that member's genome and
 * fitness, for free. Any other goes to the tuner, if there is one.
 */
export const transposing =
  <G, S extends Space<G>, O>(tune?: Tuner<G, S, O>): Tuner<G, S, O> =>
  (genome, objective, context, random, bound) => {
    const twin = membersByHash(context.population).get(context.space.hash(genome));
    if (twin && !context.isRescoring) return { genome: twin.genome as G, value: twin.fitness[0] };
    return tune?.(genome, objective, context, random, bound) ?? { genome };
  };
