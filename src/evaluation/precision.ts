import type { Problem } from '../data/problem.js';
import type { Precision } from '../math/float.js';
import { memoised } from '../math/memoised.js';
import { type Spread, spreadOf } from './statistics.js';

/** Within this factor of 1, a product of four inputs still fits in 32 bits. */
const MODERATE = 1e9;
/** Values that vary by less than this share of their size keep under four digits of it in 32 bits. */
const FINEST_SPREAD = 1e-3;

/** Below this normalised error, a fit is too close for 32 bits to tell better from worse. */
export const FINEST_32_BIT_ERROR = 1e-11;

function fitsIn32Bits({ mean, deviation }: Spread): boolean {
  const size = Math.abs(mean) + deviation;
  const resolved = deviation === 0 || deviation > FINEST_SPREAD * size;
  return size === 0 || (resolved && size < MODERATE && size > 1 / MODERATE);
}

/** Of each input, and then of the target. */
export const spreadsOf = memoised(({ inputs, target }: Problem) =>
  [...inputs, target].map(({ values }) => spreadOf(values)),
);

/** The narrowest floats that hold a problem's numbers. */
export const precisionFor = (problem: Problem): Precision =>
  spreadsOf(problem).every(fitsIn32Bits) ? 32 : 64;

/**
 * Residuals below this share of the target's deviation may be the rounding of 64 bits. It is larger
 * if a column, such as a timestamp, spends most of its digits on its offset.
 */
export const roundingIn = (problem: Problem): number =>
  spreadsOf(problem).reduce(
    (most, { mean, deviation }) =>
      Math.max(most, deviation && Math.min((4 * Number.EPSILON * Math.abs(mean)) / deviation, 1e-6)),
    1e-12,
  );
