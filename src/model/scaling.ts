import type { Problem } from '../data/problem.js';
import { apply, constant } from '../encoding/build.js';
import { primitives } from '../encoding/primitives.js';
import type { Tree } from '../encoding/tree.js';
import { vocabulary } from '../encoding/vocabulary.js';
import { leastSquaresLine } from '../evaluation/metrics.js';
import { spreadOf } from '../evaluation/statistics.js';
import { Model } from './model.js';
import { predictions } from './score.js';

/** The best formula with no variable: the target's mean. */
export const constantModel = ({ target, weights }: Problem): Model =>
  new Model(constant(vocabulary([]), spreadOf(target.values, weights).mean), target.name);

/** The tree with its least-squares scale and offset written in. Undefined if it fails on a row. */
export function scaledModel(tree: Tree, problem: Problem): Model | undefined {
  const values = predictions(tree, problem);
  if (!values.every(Number.isFinite)) return undefined;
  const { slope, intercept } = leastSquaresLine(values, problem.target.values, problem.weights);
  if (slope === 0) return constantModel(problem);
  const number = (value: number) => constant(tree.vocabulary, value);
  const scaled = slope === 1 ? tree : apply(primitives.mul, number(slope), tree);
  const shifted = intercept === 0 ? scaled : apply(primitives.add, scaled, number(intercept));
  return new Model(shifted, problem.target.name, tree.nodes.length);
}
