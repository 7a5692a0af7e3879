import { binaryExponent, twoToThe } from '../math/float.js';

/** A power of two near the largest magnitude. Dividing by it is exact, and keeps squares in range. */
export function magnitudeOf(values: Float64Array): number {
  let largest = 0;
  for (let row = 0; row < values.length; row++) largest = Math.max(largest, Math.abs(values[row]));
  return largest > 0 && largest < Infinity ? twoToThe(Math.max(binaryExponent(largest), -1022)) : 1;
}

/** The weighted mean of a quantity given for each row. */
export function meanOver(rows: number, quantity: (row: number) => number, weights?: Float64Array): number {
  let sum = 0;
  let total = 0;
  for (let row = 0; row < rows; row++) {
    const weight = weights ? weights[row] : 1;
    sum += weight * quantity(row);
    total += weight;
  }
  return sum / total;
}

export interface Spread {
  readonly mean: number;
  /** The root mean square distance from the mean. */
  readonly deviation: number;
}

/** Sums distances from the first value, then from the mean, so a large offset costs no digits. */
export function spreadOf(values: Float64Array, weights?: Float64Array): Spread {
  const unit = magnitudeOf(values);
  const first = values[0] / unit;
  const mean = first + meanOver(values.length, (row) => values[row] / unit - first, weights);
  const variance = meanOver(values.length, (row) => (values[row] / unit - mean) ** 2, weights);
  return { mean: mean * unit, deviation: Math.sqrt(variance) * unit };
}
