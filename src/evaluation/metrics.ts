import { magnitudeOf, meanOver, spreadOf } from './statistics.js';

export interface Scores {
  /** 1 − SSE/SST; `null` when the target never changes. */
  readonly r2: number | null;
  readonly nmse: number | null;
  readonly mse: number;
  readonly rmse: number;
  readonly mae: number;
}

/** How well predictions match a target, in 64 bits and at any magnitude. */
export function scores(prediction: Float64Array, target: Float64Array, weights?: Float64Array): Scores {
  const errors = target.map((value, row) => value - prediction[row]);
  const unit = magnitudeOf(errors);
  const rmse = unit * Math.sqrt(meanOver(errors.length, (row) => (errors[row] / unit) ** 2, weights));
  const mae = unit * meanOver(errors.length, (row) => Math.abs(errors[row] / unit), weights);
  const { deviation } = spreadOf(target, weights);
  const nmse = deviation > 0 ? (rmse / deviation) ** 2 : null;
  return { r2: nmse === null ? null : 1 - nmse, nmse, mse: rmse * rmse, rmse, mae };
}

export interface Line {
  readonly slope: number;
  readonly intercept: number;
}

/** Linear scaling: the line through the values that comes closest to the target. */
export function leastSquaresLine(values: Float64Array, target: Float64Array, weights?: Float64Array): Line {
  const x = spreadOf(values, weights);
  const y = spreadOf(target, weights);
  // Values that differ only by rounding are a constant: a slope would magnify noise.
  if (x.deviation <= 4 * Number.EPSILON * Math.abs(x.mean)) return { slope: 0, intercept: y.mean };
  const standardised = (row: number) => (values[row] - x.mean) / x.deviation;
  const covariance = meanOver(values.length, (row) => standardised(row) * (target[row] - y.mean), weights);
  const slope = covariance / x.deviation;
  return { slope, intercept: y.mean - slope * x.mean };
}
