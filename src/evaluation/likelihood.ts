import { log } from '../math/exponential.js';
import { scalarFunction } from '../math/scalar.js';
import type { Evaluator } from './evaluator.js';
import { type Loss, squaredError } from './losses.js';
import { roundingIn } from './precision.js';
import { meanOver } from './statistics.js';

export const ln = scalarFunction(1, log);

/** What an evaluator's error says about a model, if the rows' noise is independent. */
export interface Likelihood {
  /** The negative log-likelihood of all rows, up to a constant. */
  nats(error: number): number;
  /** What turns the normal equations into the information about the constants: one over the noise's variance. */
  precision(error: number): number;
  /** Below this error, a fit is exact. */
  readonly floor: number;
}

/** The noise is known from the rows' standard errors or from the loss, or else estimated from the error. */
export function likelihoodOf(evaluator: Evaluator, loss: Loss): Likelihood {
  const { rows, weights, isNoiseKnown } = evaluator.problem;
  const { unit } = evaluator.data;
  const rounding = roundingIn(evaluator.problem);
  const floor = evaluator.baseline(loss) * (loss.degree === 2 ? rounding * rounding : rounding);
  const known =
    loss === squaredError && isNoiseKnown && weights
      ? meanOver(rows, (row) => weights[row] * unit * unit) / 2
      : loss.degree === undefined && 1;
  if (known) return { nats: (error) => rows * known * error, precision: () => 2 * known, floor };
  const degree = loss.degree ?? 1;
  return {
    nats: (error) => (rows * ln(Math.max(error, floor))) / degree,
    precision: (error) => 2 / (degree * Math.max(error, floor)),
    floor,
  };
}

/** The factor on the variances that error bars give: χ² for each degree of freedom if that is five deviations above 1, and else 1. */
export const birgeFactor = (chi2: number, degrees: number): number =>
  degrees >= 1 && chi2 > degrees + 5 * Math.sqrt(2 * degrees) ? chi2 / degrees : 1;
