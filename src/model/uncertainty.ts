import * as t from 'io-ts';
import { normal, studentt } from 'jstat';
import type { Frame } from '../data/frame.js';
import type { Column } from '../data/problem.js';
import { isTunable } from '../encoding/node.js';
import { positions } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import { logistic, poisson, squaredError } from '../evaluation/losses.js';
import { gradients } from '../evaluation/outputs.js';
import { positive, properFraction, text } from '../validation/codecs.js';
import { InputError, shown } from '../validation/input-error.js';
import type { Evidence, Uncertainty } from './evidence.js';
import { inputsFrom, predicted } from './rows.js';
import { columnsFor } from './score.js';

const DEFAULT_LEVEL = 0.95;
/** The rows whose gradients are held at a time. */
const BATCH_ROWS = 4096;
/** From here on Student's quantiles are the normal's, to about six digits. */
const MANY_DEGREES = 1e6;

/** For an input that lies this many times its range from 0, as timestamps do, rounding hides the error of its slope. */
const FAR_OFFSET = 1e4;

const perRow = t.union([text, positive], "a column's name or a number above 0");

export const levelOptions = t.partial({ level: properFraction });
export const intervalOptions = t.partial({
  /** The share of fresh rows that should lie within the bounds. 0.95 by default. */
  level: properFraction,
  /** The new rows' standard errors, for a model that was fitted with some. */
  sigma: perRow,
  /** The new rows' weights, for a model that was fitted with some. */
  weights: perRow,
});

export type LevelOptions = t.TypeOf<typeof levelOptions>;
export type IntervalOptions = t.TypeOf<typeof intervalOptions>;

export interface ConstantEstimate {
  /** Where it stands in the tree. */
  readonly position: number;
  readonly value: number;
  /** Infinite if the rows do not determine it. */
  readonly standardError: number;
  readonly lower: number;
  readonly upper: number;
}

export interface PredictionIntervals {
  readonly prediction: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
}

export const criticalValue = (
  level: number,
  { degreesOfFreedom }: Pick<Uncertainty, 'degreesOfFreedom'>,
): number =>
  degreesOfFreedom < MANY_DEGREES
    ? studentt.inv((1 + level) / 2, degreesOfFreedom)
    : normal.inv((1 + level) / 2, 0, 1);

function uncertaintyIn({ uncertainty, loss, rows }: Evidence): Uncertainty {
  if (uncertainty) return uncertainty;
  if (loss === squaredError.name) {
    throw new InputError(
      `The noise is unknown: the formula has too many constants for its ${rows} training rows, or is undefined on one. Fit more rows, or pick a smaller formula.`,
    );
  }
  throw new InputError(
    loss === poisson.name || loss === logistic.name
      ? `The loss "${loss}" gives intervals only for rows without weights.`
      : `The loss ${shown(loss)} gives no intervals. Fit with the squared error.`,
  );
}

function estimatedLeaves(tree: Tree, { standardErrors }: Uncertainty): number[] {
  const leaves = positions(tree, isTunable);
  if (leaves.length === standardErrors.length) return leaves;
  throw new InputError(
    `Intervals allow ${standardErrors.length} constants, and the formula has ${leaves.length}.`,
  );
}

export function constantEstimates(
  tree: Tree,
  evidence: Evidence,
  { level = DEFAULT_LEVEL }: LevelOptions,
): ConstantEstimate[] {
  const uncertainty = uncertaintyIn(evidence);
  const reach = criticalValue(level, uncertainty);
  return estimatedLeaves(tree, uncertainty).map((position, at) => {
    const value = tree.values[position];
    const standardError = uncertainty.standardErrors[at];
    return {
      position,
      value,
      standardError,
      lower: value - reach * standardError,
      upper: value + reach * standardError,
    };
  });
}

/** Each new row's standard deviation, as a multiple of the evidence's noise. */
function relativeNoise(frame: Frame, { weighing }: Evidence, options: IntervalOptions): Float64Array {
  const stray = (['sigma', 'weights'] as const).find(
    (kind) => options[kind] !== undefined && kind !== weighing?.kind,
  );
  if (stray) throw new InputError(`The model was fitted without ${stray}, so its intervals take none.`);
  if (!weighing) return new Float64Array(frame.rows).fill(1);
  const { kind, column } = weighing;
  const given = options[kind] ?? (column !== undefined && frame.names.includes(column) ? column : undefined);
  if (given === undefined) {
    throw new InputError(
      `The model was fitted with ${kind}, so intervals need the ${kind} of the new rows. Give a column's name or one number as "${kind}".`,
    );
  }
  const values = typeof given === 'number' ? new Float64Array(frame.rows).fill(given) : frame.numbers(given);
  const negative = values.find((value) => value < 0);
  if (negative !== undefined)
    throw new InputError(`Column "${given}" holds ${negative}, but ${kind} cannot be negative.`);
  return kind === 'sigma' ? values : values.map((weight) => 1 / Math.sqrt(weight));
}

/** The variance that the constants give one row's prediction, to first order. */
function varianceAt(row: number, slopes: readonly Float64Array[], covariance: readonly number[]): number {
  let sum = 0;
  for (let first = 0; first < slopes.length; first++) {
    // A constant of infinite variance does no harm on a row that it cannot move.
    if (slopes[first][row] === 0) continue;
    let inner = 0;
    for (let second = 0; second < slopes.length; second++)
      inner += covariance[first * slopes.length + second] * slopes[second][row];
    sum += slopes[first][row] * inner;
  }
  return Math.max(sum, 0);
}

export function predictionIntervals(
  tree: Tree,
  evidence: Evidence,
  frame: Frame,
  options: IntervalOptions,
): PredictionIntervals {
  if (evidence.loss !== squaredError.name) {
    throw new InputError(
      `Prediction intervals need the squared error, and the model was fitted with the loss ${shown(evidence.loss)}.`,
    );
  }
  const uncertainty = uncertaintyIn(evidence);
  const { noise = Number.NaN, covariance } = uncertainty;
  const leaves = estimatedLeaves(tree, uncertainty);
  const reach = criticalValue(options.level ?? DEFAULT_LEVEL, uncertainty);
  const spreads = relativeNoise(frame, evidence, options);
  const data = inputsFrom(frame, tree);
  const columns = columnsFor(tree, data);
  const prediction = predicted(tree, data);
  const lower = new Float64Array(frame.rows);
  const upper = new Float64Array(frame.rows);
  for (let start = 0; start < frame.rows; start += BATCH_ROWS) {
    const end = Math.min(start + BATCH_ROWS, frame.rows);
    const slopes = gradients(
      tree,
      leaves,
      columns.map((column) => column.subarray(start, end)),
      end - start,
    );
    for (let row = start; row < end; row++) {
      const half =
        reach * Math.hypot(noise * spreads[row], Math.sqrt(varianceAt(row - start, slopes, covariance)));
      lower[row] = prediction[row] - half;
      upper[row] = prediction[row] + half;
    }
  }
  for (const { name, min, max } of evidence.ranges) {
    if (!(Math.abs(min) > FAR_OFFSET * (max - min)) || !uncertainty.standardErrors.includes(Infinity))
      continue;
    const { values } = data.inputs.find((input) => input.name === name) as Column;
    for (const [row, value] of values.entries())
      if (value < min || value > max) [lower[row], upper[row]] = [-Infinity, Infinity];
  }
  return { prediction, lower, upper };
}
