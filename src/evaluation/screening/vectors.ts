import { apply, variable } from '../../encoding/build.js';
import { primitives } from '../../encoding/primitives.js';
import { vocabulary } from '../../encoding/vocabulary.js';
import { outputs } from '../outputs.js';

export function dot(a: Float64Array, b: Float64Array): number {
  // Four sums shorten the wait for each addition.
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let row = 0;
  for (const end = a.length - 3; row < end; row += 4) {
    first += a[row] * b[row];
    second += a[row + 1] * b[row + 1];
    third += a[row + 2] * b[row + 2];
    fourth += a[row + 3] * b[row + 3];
  }
  for (; row < a.length; row++) first += a[row] * b[row];
  return first + second + (third + fourth);
}

const SLAB = 2 ** 16;
let slab = new Float64Array(0);

/** Zeros for one calculation. They are cut from a slab, since a buffer each would cost more than the arithmetic. */
export function vector(length: number): Float64Array {
  if (slab.length < length) slab = new Float64Array(Math.max(SLAB, length));
  const cut = slab.subarray(0, length);
  slab = slab.subarray(length);
  return cut;
}

export function copyOf(values: ArrayLike<number>): Float64Array {
  const copy = vector(values.length);
  copy.set(values);
  return copy;
}

export function productOf(a: Float64Array, b: ArrayLike<number>): Float64Array {
  const product = copyOf(b);
  for (let row = 0; row < a.length; row++) product[row] *= a[row];
  return product;
}

/** Gives the vector a length of 1, and returns the length that it had. */
export function normalise(values: Float64Array): number {
  const length = Math.sqrt(dot(values, values));
  const factor = length > 0 && length < Infinity ? 1 / length : 0;
  for (let row = 0; row < values.length; row++) values[row] *= factor;
  if (factor === 0) values.fill(0);
  return length;
}

export function addMultiple(sum: Float64Array, factor: number, column: Float64Array): void {
  let row = 0;
  for (; row + 1 < sum.length; row += 2) {
    sum[row] += factor * column[row];
    sum[row + 1] += factor * column[row + 1];
  }
  if (row < sum.length) sum[row] += factor * column[row];
}

/** The sum of the columns, each times its coefficient. */
export function combination(columns: readonly Float64Array[], coefficients: readonly number[]): Float64Array {
  const sum = vector(columns[0].length);
  for (let index = 0; index < columns.length; index++) addMultiple(sum, coefficients[index], columns[index]);
  return sum;
}

const EXP = apply(primitives.exp, variable(vocabulary(['x']), 'x'));

export const exponentials = (values: Float64Array): Float64Array => outputs(EXP, [values], values.length);
