export interface Column {
  readonly name: string;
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
}

function picked(values: Float64Array, rows: ArrayLike<number>): Float64Array {
  const some = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) some[at] = values[rows[at]];
  return some;
}

export const rowsOf = ({ name, values }: Column, rows: ArrayLike<number>): Column => ({
  name,
  values: picked(values, rows),
});

/** The same problem on some of its rows. */
export const narrowed = (problem: Problem, rows: ArrayLike<number>): Problem => ({
  ...problem,
  rows: rows.length,
  inputs: problem.inputs.map((column) => rowsOf(column, rows)),
  target: rowsOf(problem.target, rows),
  weights: problem.weights && picked(problem.weights, rows),
});
