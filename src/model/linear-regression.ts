import type { Problem } from '../data/problem.js';
import { addMultiple, dot } from '../evaluation/screening/vectors.js';
import { unitColumn } from '../evaluation/unit-column.js';

/** A gradient below this, for columns and a target of unit length, is rounding. */
const FLAT = 1e-12;

/** The shortest least-squares solution, by conjugate gradients that are kept orthogonal against rounding. */
function shortestSolution(columns: readonly Float64Array[], target: Float64Array): Float64Array {
  const solution = new Float64Array(columns.length);
  const residual = target.slice();
  const earlier: Float64Array[] = [];
  const direction = new Float64Array(columns.length);
  while (earlier.length < Math.min(columns.length, target.length)) {
    const gradient = Float64Array.from(columns, (column) => dot(column, residual));
    for (const unit of earlier) addMultiple(gradient, -dot(gradient, unit), unit);
    const squares = dot(gradient, gradient);
    if (squares <= FLAT * FLAT) break;
    earlier.push(gradient.map((value) => value / Math.sqrt(squares)));
    addMultiple(direction, 1 / squares, gradient);
    const image = new Float64Array(target.length);
    for (const [at, column] of columns.entries()) addMultiple(image, direction[at], column);
    const step = 1 / dot(image, image);
    addMultiple(solution, step, direction);
    addMultiple(residual, -step, image);
  }
  return solution;
}

/**
 * Weighted least squares with an intercept, as a function that predicts other rows of the same columns.
 * If many planes fit equally well, it takes the one whose standardised slopes are least.
 */
export function linearRegression({ inputs, target, weights }: Problem): (other: Problem) => Float64Array {
  const [y, ...xs] = [target, ...inputs].map(({ values }) => unitColumn(values, weights));
  const slopes = shortestSolution(
    xs.map(({ column }) => column),
    y.column,
  );
  return (other) => {
    const sum = new Float64Array(other.rows);
    for (const [at, { values }] of other.inputs.entries())
      addMultiple(sum, slopes[at], values.map(xs[at].standard));
    return sum.map((value) => y.mean + y.deviation * value);
  };
}
