import type { Problem } from '../data/problem.js';
import type { Tree } from '../encoding/tree.js';
import type { Model } from './model.js';
import { constantModel, scaledModel } from './scaling.js';
import { type Score, scoreOn } from './score.js';

/** A model with its scores on the rows that it was fitted to. */
export interface Fitted {
  readonly model: Model;
  readonly train: Score;
}

const scored = (model: Model, problem: Problem): Fitted => ({ model, train: scoreOn(model.tree, problem) });
const errorOf = ({ train }: Fitted): number => train.rmse ?? Number.POSITIVE_INFINITY;

export const fittedConstant = (problem: Problem): Fitted => scored(constantModel(problem), problem);

/** The tree, scaled and scored. Undefined if it is not finite in 64 bits, whatever it was in 32. */
export function fittedTree(tree: Tree, problem: Problem): Fitted | undefined {
  const model = scaledModel(tree, problem);
  const fitted = model && scored(model, problem);
  return fitted && Number.isFinite(errorOf(fitted)) ? fitted : undefined;
}

// Near a perfect fit R² stops rising before the error stops falling, and both are reported.
const isMoreAccurate = (a: Fitted, b: Fitted): boolean =>
  errorOf(a) < errorOf(b) && (a.train.r2 === null || a.train.r2 !== b.train.r2);

/** By rising size, the candidates that are more accurate than every smaller one. */
export function paretoFront(candidates: readonly Fitted[]): Fitted[] {
  const front: Fitted[] = [];
  for (const next of candidates.toSorted((a, b) => a.model.size - b.model.size || errorOf(a) - errorOf(b))) {
    const previous = front.at(-1);
    if (!previous || isMoreAccurate(next, previous)) front.push(next);
  }
  return front;
}
