import type { Interval } from './interval.js';
import { scalarFunction } from './scalar.js';
import { cos } from './trigonometric.js';

/** What a function gets that no lower degree can follow, as near a pole. */
export const HIGHEST_DEGREE = 40;
const PRECISION = 1e-6;
const NODES = HIGHEST_DEGREE + 2;

/** Chebyshev polynomial k at node j is entry k·(2j + 1), around the circle. */
let cosines: Float64Array | undefined;

/** The least degree of a Chebyshev series that is within a millionth of the function's size on the interval. */
export function chebyshevDegree(curve: (x: number) => number, { low, high }: Interval): number {
  if (!cosines) {
    const cosine = scalarFunction(1, cos);
    cosines = Float64Array.from({ length: 4 * NODES }, (_, at) => cosine((Math.PI * at) / (2 * NODES)));
  }
  const values: number[] = [];
  for (let node = 0; node < NODES; node++)
    values.push(curve((low + high) / 2 + ((high - low) / 2) * cosines[2 * node + 1]));
  const allowed = PRECISION * Math.max(...values.map(Math.abs));
  let tail = 0;
  for (let degree = NODES - 1; degree > 0; degree--) {
    let sum = 0;
    for (let node = 0; node < NODES; node++)
      sum += values[node] * cosines[(degree * (2 * node + 1)) % cosines.length];
    tail += Math.abs((2 * sum) / NODES);
    if (!(tail <= allowed && allowed < Infinity)) return Math.min(degree, HIGHEST_DEGREE);
  }
  return 0;
}
