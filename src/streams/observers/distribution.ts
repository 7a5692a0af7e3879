import { spreadOf } from '../../evaluation/statistics.js';
import type { Individual } from '../../operators/individual.js';
import type { State } from '../state.js';

/** The figures describe the finite values, and are NaN if there are none. */
export interface TraitDistribution {
  /** The finite values, rising. */
  readonly values: Float64Array;
  /** How many members have a value that is not finite. */
  readonly nonFinite: number;
  readonly min: number;
  readonly lowerQuartile: number;
  readonly median: number;
  readonly upperQuartile: number;
  readonly max: number;
  readonly mean: number;
  readonly deviation: number;
}

/** Interpolates between the two nearest values. */
function quantileOf(sorted: Float64Array, share: number): number {
  const place = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (place % 1) * (above - below);
}

/**
 * How a trait is spread over a snapshot's population.
 *
 * @example distributionOf(({ genome }) => depthOf(genome))
 */
export const distributionOf =
  <G = unknown>(trait: (member: Individual<G>) => number) =>
  ({ population }: Pick<State<G>, 'population'>): TraitDistribution => {
    const values = Float64Array.from(population, (member) => trait(member))
      .filter(Number.isFinite)
      .sort();
    return {
      values,
      nonFinite: population.length - values.length,
      min: quantileOf(values, 0),
      lowerQuartile: quantileOf(values, 0.25),
      median: quantileOf(values, 0.5),
      upperQuartile: quantileOf(values, 0.75),
      max: quantileOf(values, 1),
      ...spreadOf(values),
    };
  };

/** The members' sizes: for trees, their numbers of nodes. */
export const lengthDistribution = distributionOf(({ size }) => size);

/** The members' first objectives. */
export const fitnessDistribution = distributionOf(({ fitness }) => fitness[0]);
