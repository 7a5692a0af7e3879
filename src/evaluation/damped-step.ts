import type { NormalEquations } from './normal-equations.js';

export interface Step {
  /** The change to each parameter, from index `linear` on. The next call overwrites it. */
  readonly changes: Float64Array;
  /** How far the sum of squared errors would fall if the tree were linear in its parameters. */
  readonly gain: number;
}

const LEAST_RESCALING = 0.01;

let factor = new Float64Array(0);
let changes = new Float64Array(0);
let penalties = new Float64Array(0);

/**
 * Solves the normal equations by Cholesky, with Marquardt's damping. The scaling comes first and is
 * not damped, and each parameter is damped by the curvature that the scaling leaves to it, so an
 * input far from 0 moves as freely as a centred one. A parameter whose column is not finite, or is
 * within `noise` of being explained by the earlier ones, stays as it is.
 */
export function dampedStep({ size, linear, matrix }: NormalEquations, damping: number, noise: number): Step {
  if (changes.length < size) {
    factor = new Float64Array(4 * size * size);
    changes = new Float64Array(2 * size);
    penalties = new Float64Array(2 * size);
  }
  // The diagonal holds reciprocals, and 0 for a parameter that stays. Factoring the residual's row
  // with the rest is the forward substitution.
  const lower = factor;
  const last = size - 1;
  for (let row = 0; row < size; row++) {
    const start = row * size;
    const curvature = matrix[start + row];
    let pivot = curvature;
    let own = curvature;
    for (let column = 0; column < row; column++) {
      const other = column * size;
      let sum = matrix[start + column];
      // Two sums halve both the wait for each addition and the loop's own work.
      let odd = column & 1 ? lower[start + column - 1] * lower[other + column - 1] : 0;
      for (let k = 1; k < column; k += 2) {
        sum -= lower[(start + k - 1) | 0] * lower[(other + k - 1) | 0];
        odd += lower[(start + k) | 0] * lower[(other + k) | 0];
      }
      sum -= odd;
      const reciprocal = lower[other + column];
      const entry = reciprocal > 0 ? sum * reciprocal : 0;
      lower[start + column] = entry;
      pivot -= entry * entry;
      if (column < linear) own = pivot;
    }
    penalties[row] = row < linear ? 0 : damping * own + noise * curvature;
    const isFree = own > noise * curvature && pivot + penalties[row] > noise * curvature * 0.5;
    lower[start + row] = isFree ? 1 / Math.sqrt(pivot + penalties[row]) : 0;
  }

  let gain = 0;
  for (let row = last - 1; row >= 0; row--) {
    const projection = lower[last * size + row];
    let sum = projection;
    for (let below = row + 1; below < last; below++) {
      if (changes[below] !== 0) sum -= lower[below * size + row] * changes[below];
    }
    const isFree = lower[row * size + row] > 0;
    changes[row] = isFree ? sum * lower[row * size + row] : 0;
    if (isFree && row >= linear)
      gain += projection * projection + penalties[row] * changes[row] * changes[row];
  }
  // The new scale multiplies the changes too. Allowing for that solves a linear model in one step.
  const rescaling = linear > 0 ? 1 + changes[1] : 1;
  if (Math.abs(rescaling) > LEAST_RESCALING)
    for (let row = linear; row < last; row++) changes[row] /= rescaling;
  return { changes, gain };
}
