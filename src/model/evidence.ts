import { type Column, narrowed, type Problem } from '../data/problem.js';
import type { Tree } from '../encoding/tree.js';
import { covarianceOf } from '../evaluation/covariance.js';
import { evaluatorFor } from '../evaluation/evaluator.js';
import { birgeFactor } from '../evaluation/likelihood.js';
import { type Loss, logistic, poisson, squaredError } from '../evaluation/losses.js';
import { memoised } from '../math/memoised.js';
import { DEFAULT_SEED, Random } from '../random/random.js';
import { degreesOfFreedom, inputsOf, predictions, weightedNorm } from './score.js';

/** The most rows that a covariance is taken from. */
const SAMPLE_ROWS = 50_000;
/** Constants are not told apart if the others inflate a variance this much. */
const MAX_INFLATION = 1e11;

export interface Range {
  readonly name: string;
  readonly min: number;
  readonly max: number;
}

export interface Uncertainty {
  /** Those of the estimate of the noise: infinite if the error bars or the loss give it. */
  readonly degreesOfFreedom: number;
  /** The standard deviation of a row of weight 1. Only a squared error has one. */
  readonly noise?: number;
  /** For each tunable number, in the tree's order. Infinite if the rows do not determine it. */
  readonly standardErrors: readonly number[];
  /** Of the same numbers: square, row by row. */
  readonly covariance: readonly number[];
}

/** What a model keeps of the rows that it was fitted to. */
export interface Evidence {
  readonly rows: number;
  readonly loss: string;
  /** How the rows were weighed, if they were, and by which column. */
  readonly weighing?: { readonly kind: 'weights' | 'sigma'; readonly column?: string };
  readonly ranges: readonly Range[];
  /** Absent if the loss is no likelihood, or no rows are left over to measure the noise. */
  readonly uncertainty?: Uncertainty;
}

export function rangeOf({ name, values }: Column): Range {
  let min = Infinity;
  let max = -Infinity;
  for (let row = 0; row < values.length; row++) {
    if (values[row] < min) min = values[row];
    if (values[row] > max) max = values[row];
  }
  return { name, min, max };
}

const trainingRange = memoised(rangeOf);

/** One row from each of `count` equal stretches, so that a sample misses no part of a sorted table. */
export function spreadRows(rows: number, count: number, random: Random): Uint32Array {
  const length = Math.min(rows, count);
  const edge = (at: number) => Math.floor((at * rows) / length);
  return Uint32Array.from({ length }, (_, at) => random.between(edge(at), edge(at + 1) - 1));
}

const sampleOf = memoised((problem: Problem) =>
  narrowed(problem, spreadRows(problem.rows, SAMPLE_ROWS, new Random(DEFAULT_SEED))),
);

function uncertaintyOf(tree: Tree, problem: Problem, loss: Loss): Uncertainty | undefined {
  const { rows, weights, isNoiseKnown } = problem;
  const isSquared = loss === squaredError;
  if (!isSquared && (weights || (loss !== poisson && loss !== logistic))) return undefined;
  const isEstimated = isSquared && !isNoiseKnown;
  const spare = isEstimated ? degreesOfFreedom(tree, rows) : Infinity;
  if (spare < 1) return undefined;

  const sample = rows > SAMPLE_ROWS ? sampleOf(problem) : problem;
  const { parameters, matrix, alone, error } = covarianceOf(evaluatorFor(sample, 64), tree, loss);
  const norm = isSquared ? weightedNorm(predictions(tree, problem), problem) : 0;
  const excess = isEstimated ? 1 : birgeFactor(norm * norm, degreesOfFreedom(tree, rows));
  const noise = isEstimated ? norm / Math.sqrt(spare) : Math.sqrt(excess);
  if (!Number.isFinite(error + noise)) return undefined;
  const scale = (excess * sample.rows) / (isEstimated ? spare : rows);
  const standardErrors = parameters.map((_, at) => {
    const variance = matrix[at * (parameters.length + 1)];
    return variance < MAX_INFLATION * alone[at] ? Math.sqrt(variance * scale) : Infinity;
  });
  const covariance = Array.from(matrix, (entry) => entry * scale);
  return { degreesOfFreedom: spare, ...(isSquared && { noise }), standardErrors, covariance };
}

export function evidenceOf(tree: Tree, problem: Problem, loss: Loss, column?: string): Evidence {
  const used = inputsOf(tree);
  const kind = problem.isNoiseKnown ? 'sigma' : 'weights';
  const uncertainty = uncertaintyOf(tree, problem, loss);
  return {
    rows: problem.rows,
    loss: loss.name,
    ...(problem.weights && { weighing: { kind, ...(column !== undefined && { column }) } }),
    ranges: problem.inputs.filter(({ name }) => used.includes(name)).map((input) => trainingRange(input)),
    ...(uncertainty && { uncertainty }),
  };
}
