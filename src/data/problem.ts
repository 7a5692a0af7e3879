import type { Variable } from '../encoding/vocabulary.js';

export interface Column extends Variable {
  readonly values: Float64Array;
}

/** The rows that a search learns from. Plain data, so it crosses threads; every value is finite. */
export interface Problem {
  readonly rows: number;
  readonly inputs: readonly Column[];
  readonly target: Column;
  /** One positive weight for each row. Absent, all rows count alike. */
  readonly weights?: Float64Array;
  /** The column that the weights came from. */
  readonly weighedBy?: string;
  /** Whether each weight is the inverse square of its row's standard error. */
  readonly isNoiseKnown?: boolean;
  /** Rows with the same number stay on one side of every split. */
  readonly groups?: Float64Array;
  /** Whether the rows are in the order of time, so that only later ones may judge earlier ones. */
  readonly isOrdered?: boolean;
}

export function picked(values: Float64Array, rows: ArrayLike<number>): Float64Array {
  const some = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) some[at] = values[rows[at]];
  return some;
}

export const rowsOf = (column: Column, rows: ArrayLike<number>): Column => ({
  ...column,
  values: picked(column.values, rows),
});

/** The same problem on some of its rows. */
export const narrowed = (problem: Problem, rows: ArrayLike<number>): Problem => ({
  ...problem,
  rows: rows.length,
  inputs: problem.inputs.map((column) => rowsOf(column, rows)),
  target: rowsOf(problem.target, rows),
  weights: problem.weights && picked(problem.weights, rows),
  groups: problem.groups && picked(problem.groups, rows),
});
