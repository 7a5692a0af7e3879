import type { Problem } from '../data/problem.js';
import { constant } from '../encoding/build.js';
import type { Tree } from '../encoding/tree.js';
import { vocabulary } from '../encoding/vocabulary.js';
import { evaluatorFor } from '../evaluation/evaluator.js';
import { type Loss, squaredError } from '../evaluation/losses.js';
import { Model } from './model.js';
import { scaledTree } from './scaling.js';
import { type Score, scoreOn } from './score.js';

/** A model with its scores on the rows that it was fitted to. */
export interface Fitted {
  readonly model: Model;
  readonly train: Score;
  /** Rises with the loss. */
  readonly error: number;
}

const errorOf = ({ error }: Fitted): number => error;

/** The tree, scaled and scored. Undefined if it is not finite in 64 bits, whatever it was in 32. */
export function fittedTree(
  genome: Tree,
  problem: Problem,
  loss: Loss,
  length = genome.nodes.length,
): Fitted | undefined {
  const tree = scaledTree(genome, problem, loss);
  if (!tree) return undefined;
  const train = scoreOn(tree, problem);
  const error =
    loss === squaredError ? train.rmse : evaluatorFor(problem, 64).score(tree, { loss, scaled: false }).error;
  const model = new Model(tree, problem.target.name, Math.min(length, tree.nodes.length));
  return error !== null && error < Infinity ? { model, train, error } : undefined;
}

export const fittedConstant = (problem: Problem, loss: Loss): Fitted =>
  fittedTree(constant(vocabulary([]), 0), problem, loss) as Fitted;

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
