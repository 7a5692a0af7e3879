import type { Problem } from '../data/problem.js';
import type { Tree } from '../encoding/tree.js';
import { scores } from '../evaluation/metrics.js';
import { outputs } from '../evaluation/outputs.js';

/** How well a formula fits. Every figure is null if it is undefined on any row. */
export interface Score {
  /** 1 − SSE/SST. Null too if the target never changes. */
  readonly r2: number | null;
  readonly rmse: number | null;
  readonly mae: number | null;
  readonly rows: number;
  /** The rows on which the formula is not finite. Absent if there are none. */
  readonly undefinedRows?: number;
}

const UNUSED = new Float64Array(0);

/** The tree's values in 64 bits, with its variables matched to columns by name. */
export function predictions(tree: Tree, { inputs, rows }: Pick<Problem, 'inputs' | 'rows'>): Float64Array {
  const byName = new Map(inputs.map(({ name, values }) => [name, values]));
  const columns = tree.vocabulary.variables.map((name) => byName.get(name) ?? UNUSED);
  return outputs(tree, columns, rows);
}

export function scoreOn(tree: Tree, problem: Problem): Score {
  const { rows, target, weights } = problem;
  const predicted = predictions(tree, problem);
  let undefinedRows = 0;
  for (let row = 0; row < rows; row++) if (!Number.isFinite(predicted[row])) undefinedRows++;
  // Scoring only the other rows would flatter a formula that fails where it is hardest.
  if (undefinedRows > 0) return { r2: null, rmse: null, mae: null, rows, undefinedRows };
  const { r2, rmse, mae } = scores(predicted, target.values, weights);
  return { r2, rmse, mae, rows };
}
