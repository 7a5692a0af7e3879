import { spreadOf } from '../evaluation/statistics.js';
import type { Space } from '../operators/space.js';
import type { Crossover } from '../operators/stages/crossover.js';
import type { Mutation } from '../operators/stages/mutate.js';
import { InputError } from '../validation/input-error.js';
import { contextFor } from './context.js';
import type { Sample } from './domain.js';
import { type DrawOptions, drawsFrom } from './draws.js';

/** How much larger a child is than its root parent on average, and the ends of a 99.9% confidence interval. */
export interface SizeBias {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

/** A normal variable lies within this many deviations of its mean 999 times in 1,000. */
const DEVIATIONS = 3.2905;

/**
 * Measures growth without selection: both parents are drawn evenly from the sample's genomes.
 *
 * @example const { low, high } = crossoverSizeBias(subtreeCrossover(), { space, genomes });
 */
export function crossoverSizeBias<G, S extends Space<G>>(
  crossover: Crossover<G, S>,
  { space, genomes }: Sample<G, S>,
  options: DrawOptions = {},
): SizeBias {
  const { draws, random } = drawsFrom(options);
  if (!genomes?.length) throw new InputError('A bias in size needs parents. Give at least one in `genomes`.');
  const context = contextFor(space);
  const growths = Float64Array.from({ length: draws }, () => {
    const [root, donor] = [random.pick(genomes), random.pick(genomes)];
    return space.size(crossover([root, donor], context, random)) - space.size(root);
  });
  const { mean, deviation } = spreadOf(growths);
  const margin = (DEVIATIONS * deviation) / Math.sqrt(draws - 1);
  return { mean, low: mean - margin, high: mean + margin };
}

/** As `crossoverSizeBias`, for a mutation. */
export const mutationSizeBias = <G, S extends Space<G>>(
  mutation: Mutation<G, S>,
  sample: Sample<G, S>,
  options?: DrawOptions,
): SizeBias =>
  crossoverSizeBias<G, S>(([root], context, random) => mutation(root, context, random), sample, options);
