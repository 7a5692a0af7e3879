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

/** The narrowest floats that hold a problem's numbers. */
export const precisionFor = memoised(
  ({ inputs, target }: Problem): Precision =>
    [...inputs, target].every(({ values }) => fitsIn32Bits(spreadOf(values))) ? 32 : 64,
);
