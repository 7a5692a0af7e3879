import { isTunable } from '../encoding/node.js';
import { positions } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import type { Evaluator } from './evaluator.js';
import { likelihoodOf } from './likelihood.js';
import type { Loss } from './losses.js';
import { normalEquations } from './normal-equations.js';
import { MAX_PARAMETERS } from './parameters.js';

/** Added to a diagonal of ones, so that constants which the data cannot tell apart get a huge, finite variance. */
const RIDGE = 2e-15;

/** How well the data pins down a tree's tunable numbers, near their best values. */
export interface Covariance {
  /** Their positions in the tree, rising. */
  readonly parameters: readonly number[];
  /** Square, row by row. It takes the noise to be the error as it stands, with no allowance for the fitted constants. */
  readonly matrix: Float64Array;
  /** For each, its variance if all the others were known. */
  readonly alone: Float64Array;
  readonly error: number;
}

/** Inverts a positive definite matrix in place, by sweeping each pivot in turn. */
function invert(matrix: Float64Array, size: number): void {
  for (let pivot = 0; pivot < size; pivot++) {
    const top = pivot * size;
    const reciprocal = 1 / Math.max(matrix[top + pivot], RIDGE);
    matrix[top + pivot] = 1;
    for (let column = 0; column < size; column++) matrix[top + column] *= reciprocal;
    for (let start = 0; start < size * size; start += size) {
      if (start === top) continue;
      const share = matrix[start + pivot];
      matrix[start + pivot] = 0;
      for (let column = 0; column < size; column++) matrix[start + column] -= share * matrix[top + column];
    }
  }
}

/** For a tree whose scale and offset are written in. A number that changes no row has an infinite variance. */
export function covarianceOf(evaluator: Evaluator, tree: Tree, loss: Loss): Covariance {
  const parameters = positions(tree, isTunable).slice(0, MAX_PARAMETERS);
  const size = parameters.length;
  const criterion = { loss, scaled: false };
  const score = evaluator.score(tree, criterion);
  const precision = likelihoodOf(evaluator, loss).precision(score.error);
  const gram = normalEquations(evaluator, tree, score, {
    criterion,
    parameters,
    rows: evaluator.data.all,
    // A kink in the loss is felt over the width of the noise, and not only by the rows that lie on it.
    closest: Math.min(2 * score.error, evaluator.data.unit) + Number.EPSILON * evaluator.data.unit,
  }).matrix;
  const norms = Float64Array.from(parameters, (_, at) => Math.sqrt(gram[at * (size + 2)]));
  const matrix = new Float64Array(size * size);
  const eachEntry = (value: (row: number, column: number) => number) => {
    for (let at = 0; at < matrix.length; at++) matrix[at] = value(Math.floor(at / size), at % size);
  };
  eachEntry((row, column) => {
    const correlation =
      gram[Math.max(row, column) * (size + 1) + Math.min(row, column)] / norms[row] / norms[column];
    return row === column ? 1 + RIDGE : correlation || 0;
  });
  invert(matrix, size);
  eachEntry((row, column) => {
    const entry = matrix[row * size + column] / norms[row] / norms[column] / precision;
    return row === column ? (entry > 0 ? entry : Infinity) : entry || 0;
  });
  return { parameters, matrix, alone: norms.map((norm) => 1 / norm / norm / precision), error: score.error };
}
