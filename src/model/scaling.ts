import type { Problem } from '../data/problem.js';
import { CONSTANT, kindOf } from '../encoding/node.js';
import { primitives } from '../encoding/primitives.js';
import { childrenAt, lengthAt, primitiveAt, rootOf } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import { evaluatorFor } from '../evaluation/evaluator.js';
import { type Loss, squaredError } from '../evaluation/losses.js';
import { type Line, leastSquaresLine } from '../evaluation/metrics.js';
import { lineOfLeastLoss, withLine } from '../evaluation/scaled-tree.js';
import { magnitudeOf, meanOver } from '../evaluation/statistics.js';
import { predictions } from './score.js';

function bestLine(tree: Tree, problem: Problem, loss: Loss): Line | undefined {
  if (loss !== squaredError) return lineOfLeastLoss(tree, evaluatorFor(problem, 64), loss);
  const values = predictions(tree, problem);
  return values.every(Number.isFinite)
    ? leastSquaresLine(values, problem.target.values, problem.weights)
    : undefined;
}

/** The tree with the scale and offset of least loss written in. Undefined if it fails on a row. */
export function scaledTree(tree: Tree, problem: Problem, loss: Loss): Tree | undefined {
  const line = bestLine(tree, problem, loss);
  return line && withLine(tree, line);
}

/** The tree with the scale of least squares written in, and no offset. */
export function proportionalTree(tree: Tree, problem: Problem): Tree {
  const { rows, target, weights } = problem;
  const values = predictions(tree, problem);
  const unit = magnitudeOf(values);
  const meanTimes = (other: Float64Array) =>
    meanOver(rows, (row) => (values[row] / unit) * other[row], weights);
  return withLine(tree, { slope: meanTimes(target.values) / meanTimes(values) || 0, intercept: 0 });
}

/** Nodes as Operon counts them: a weighted variable is one, and an outer scale and offset are free. */
export function unscaledLength(tree: Tree): number {
  const { add, sub, mul } = primitives;
  let at = rootOf(tree);
  for (const joiners of [[add, sub], [mul]]) {
    const others = childrenAt(tree, at).filter((child) => kindOf(tree.nodes[child]) !== CONSTANT);
    if (others.length === 1 && joiners.some((joiner) => joiner === primitiveAt(tree, at))) [at] = others;
  }
  return lengthAt(tree, at);
}
