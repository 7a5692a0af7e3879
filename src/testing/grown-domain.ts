import * as fc from 'fast-check';
import type { Creator } from '../operators/creation/creator.js';
import type { Space } from '../operators/space.js';
import type { Mutation } from '../operators/stages/mutate.js';
import { Random } from '../random/random.js';
import { contextFor } from './context.js';
import type { Domain } from './domain.js';

const MOST_MUTATIONS = 12;

/**
 * The `samples` of a domain whose genomes are easier to make with their own operators than with an arbitrary.
 * Each is created and then mutated a few times, and shrinks to fewer mutations.
 *
 * @example lawsFor({ samples: grownSamples(spaces, randomProgram(), macroMutation()) })
 */
export function grownSamples<G, S extends Space<G>>(
  spaces: fc.Arbitrary<S>,
  create: Creator<G, S>,
  mutation: Mutation<G, S>,
): Domain<G, S>['samples'] {
  function grown(space: S, seed: number, mutations: number): G {
    const [context, random] = [contextFor(space), new Random(seed)];
    let genome = create(context, random);
    for (let done = 0; done < mutations; done++) genome = mutation(genome, context, random);
    return genome;
  }
  const plans = fc.tuple(fc.noShrink(fc.nat()), fc.nat(MOST_MUTATIONS));
  return (count) =>
    fc
      .tuple(spaces, fc.array(plans, { minLength: count, maxLength: count }))
      .map(([space, each]) => ({ space, genomes: each.map((plan) => grown(space, ...plan)) }));
}
