import type { Problem } from '../data/problem.js';
import type { Tree } from '../encoding/tree.js';
import { Model } from './model.js';
import { type Score, scoreOn } from './score.js';

/** A model with its scores on the rows that it was fitted to. */
export interface Fitted {
  readonly model: Model;
  readonly train: Score;
  /** Rises with the loss. */
  readonly error: number;
}

/** Undefined if the tree is not finite on every row. The error is the RMSE unless given. */
export function fitted(tree: Tree, problem: Problem, length: number, error?: number): Fitted | undefined {
  const train = scoreOn(tree, problem);
  if (train.rmse === null || !Number.isFinite(train.rmse)) return undefined;
  return { model: new Model(tree, problem.target.name, length), train, error: error ?? train.rmse };
}

// Near a perfect fit R² stops rising before the error stops falling, and both are reported.
const isMoreAccurate = (a: Fitted, b: Fitted): boolean =>
  a.error < b.error && (a.train.r2 === null || a.train.r2 !== b.train.r2);

/** By rising size, the chosen one and the candidates that are more accurate than every smaller one. */
export function paretoFront(candidates: readonly Fitted[], chosen: Fitted): Fitted[] {
  // One that would push the chosen one out lost to it on other grounds, such as a pole.
  const others = candidates.filter(
    (one) => one.model.size > chosen.model.size || isMoreAccurate(chosen, one),
  );
  const front: Fitted[] = [];
  for (const next of [chosen, ...others].sort((a, b) => a.model.size - b.model.size || a.error - b.error)) {
    const previous = front.at(-1);
    if (!previous || isMoreAccurate(next, previous)) front.push(next);
  }
  return front;
}
