import type { Problem } from '../data/problem.js';
import { apply, constant } from '../encoding/build.js';
import { CONSTANT, kindOf } from '../encoding/node.js';
import { primitives } from '../encoding/primitives.js';
import { childrenAt, lengthAt, primitiveAt, rootOf } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import { evaluatorFor } from '../evaluation/evaluator.js';
import { type Loss, squaredError } from '../evaluation/losses.js';
import { type Line, leastSquaresLine } from '../evaluation/metrics.js';
import { predictions } from './score.js';

function bestLine(tree: Tree, problem: Problem, loss: Loss): Line | undefined {
  if (loss === squaredError) {
    const values = predictions(tree, problem);
    return values.every(Number.isFinite)
      ? leastSquaresLine(values, problem.target.values, problem.weights)
      : undefined;
  }
  const evaluator = evaluatorFor(problem, 64);
  const { unit, mean } = evaluator.data;
  const { error, shift, slope, intercept } = evaluator.score(tree, {
    loss,
    scaled: true,
    scaledForLoss: true,
  });
  return error < Infinity
    ? { slope: slope * unit, intercept: (intercept - slope * shift) * unit + mean }
    : undefined;
}

/** The tree with the scale and offset of least loss written in. Undefined if it fails on a row. */
export function scaledTree(tree: Tree, problem: Problem, loss: Loss): Tree | undefined {
  const line = bestLine(tree, problem, loss);
  if (!line) return undefined;
  const { slope, intercept } = line;
  const number = (value: number) => constant(tree.vocabulary, value);
  if (slope === 0) return number(intercept);
  const scaled = slope === 1 ? tree : apply(primitives.mul, number(slope), tree);
  return intercept === 0 ? scaled : apply(primitives.add, scaled, number(intercept));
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
