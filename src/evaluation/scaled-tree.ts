import { apply, constant } from '../encoding/build.js';
import { primitives } from '../encoding/primitives.js';
import type { Tree } from '../encoding/tree.js';
import type { Evaluator } from './evaluator.js';
import type { Loss } from './losses.js';
import type { Line } from './metrics.js';

/** Undefined if the tree fails on a row. */
export function lineOfLeastLoss(tree: Tree, evaluator: Evaluator, loss: Loss): Line | undefined {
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

/** The tree with a scale and an offset written in. */
export function withLine(tree: Tree, { slope, intercept }: Line): Tree {
  const number = (value: number) => constant(tree.vocabulary, value);
  if (slope === 0) return number(intercept);
  const scaled = slope === 1 ? tree : apply(primitives.mul, number(slope), tree);
  return intercept === 0 ? scaled : apply(primitives.add, scaled, number(intercept));
}
