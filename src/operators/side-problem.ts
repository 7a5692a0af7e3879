import { counting } from '../data/gaps.js';
import type { Problem } from '../data/problem.js';
import { narrowed } from '../data/problem.js';
import type { TreeSpace } from './tree-space.js';
import { trees } from './tree-space.js';

const LEAST_ROWS = 4;

/**
 * A space for finding one part of a formula, in which the whole changes by `slopes` for each unit that the part does.
 * Rows where that fails are left out. Undefined if there is nothing to fit.
 */
export function sideSpace(
  { problem, functions, limits }: TreeSpace,
  inputs: Problem['inputs'],
  target: Float64Array,
  slopes: Float64Array,
): TreeSpace | undefined {
  const largest = slopes.reduce(
    (most, slope) => (Number.isFinite(slope) ? Math.max(most, Math.abs(slope)) : most),
    0,
  );
  const weights = slopes.map(
    (slope, row) => (slope / largest) * (slope / largest) * (problem.weights?.[row] ?? 1),
  );
  const columns = [target, weights, ...inputs.map(({ values }) => values)];
  const rows = counting(problem.rows).filter(
    (row) => weights[row] > 0 && columns.every((values) => Number.isFinite(values[row])),
  );
  if (inputs.length === 0 || rows.length < LEAST_ROWS || rows.every((row) => target[row] === target[rows[0]]))
    return undefined;
  const whole = { rows: problem.rows, inputs, weights, target: { name: 'part', values: target } };
  return trees({ functions, ...limits })(narrowed(whole, rows));
}
