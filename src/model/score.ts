import type { Problem } from '../data/problem.js';
import { variablesRead } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import { scores } from '../evaluation/metrics.js';
import { outputs } from '../evaluation/outputs.js';
import { parametersOf } from '../evaluation/parameters.js';
import { magnitudeOf } from '../evaluation/statistics.js';

/** How well a formula fits. Every figure is null if it is undefined on any row. */
export interface Score {
  /** 1 − SSE/SST. Null too if the target never changes. */
  readonly r2: number | null;
  readonly rmse: number | null;
  readonly mae: number | null;
  readonly rows: number;
  /** χ² for each degree of freedom, near 1 for a right formula. Present only if the rows have error bars. */
  readonly chi2PerDof?: number | null;
  /** The rows on which the formula is not finite. Absent if there are none. */
  readonly undefinedRows?: number;
}

const UNUSED = new Float64Array(0);

/** The columns that a tree reads. */
export const inputsOf = (tree: Tree): string[] =>
  variablesRead(tree)
    .sort((a, b) => a - b)
    .map((index) => tree.vocabulary.variables[index]);

export type Inputs = Pick<Problem, 'inputs' | 'rows'>;

/** The columns in the order of the tree's variables, matched by name. */
export function columnsFor(tree: Pick<Tree, 'vocabulary'>, { inputs }: Inputs): Float64Array[] {
  const byName = new Map(inputs.map(({ name, values }) => [name, values]));
  return tree.vocabulary.variables.map((name) => byName.get(name) ?? UNUSED);
}

/** The tree's values in 64 bits. */
export const predictions = (tree: Tree, data: Inputs): Float64Array =>
  outputs(tree, columnsFor(tree, data), data.rows);

/** The rows that are left over once the tree's constants are fitted. */
export const degreesOfFreedom = (tree: Tree, rows: number): number => rows - parametersOf(tree, false).length;

/** The root of the weighted sum of squared errors, at any magnitude. */
export function weightedNorm(predicted: Float64Array, { rows, target, weights }: Problem): number {
  const errors = new Float64Array(rows);
  for (let row = 0; row < rows; row++)
    errors[row] = (predicted[row] - target.values[row]) * (weights ? Math.sqrt(weights[row]) : 1);
  const unit = magnitudeOf(errors);
  let sum = 0;
  for (let row = 0; row < rows; row++) sum += (errors[row] / unit) ** 2;
  return unit * Math.sqrt(sum);
}

/** On `heldOut` rows no constant was fitted, so each of them is a degree of freedom. */
export const scoreOn = (tree: Tree, problem: Problem, { heldOut = false } = {}): Score =>
  scoreOf(predictions(tree, problem), problem, heldOut ? problem.rows : degreesOfFreedom(tree, problem.rows));

/** `spare` is the number of degrees of freedom. */
export function scoreOf(predicted: Float64Array, problem: Problem, spare = problem.rows): Score {
  const { rows, target, weights, isNoiseKnown } = problem;
  let undefinedRows = 0;
  for (let row = 0; row < rows; row++) if (!Number.isFinite(predicted[row])) undefinedRows++;
  const chi2 = isNoiseKnown && {
    chi2PerDof: spare > 0 && undefinedRows === 0 ? weightedNorm(predicted, problem) ** 2 / spare : null,
  };
  // Scoring only the other rows would flatter a formula that fails where it is hardest.
  if (undefinedRows > 0) return { r2: null, rmse: null, mae: null, rows, ...chi2, undefinedRows };
  const { r2, rmse, mae } = scores(predicted, target.values, weights);
  return { r2, rmse, mae, rows, ...chi2 };
}
