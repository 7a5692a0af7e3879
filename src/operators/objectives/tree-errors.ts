import * as t from 'io-ts';
import type { Tree } from '../../encoding/tree.js';
import { type Evaluator, evaluatorFor } from '../../evaluation/evaluator.js';
import { absoluteError, type Criterion, type Loss, squaredError } from '../../evaluation/losses.js';
import { FINEST_32_BIT_ERROR } from '../../evaluation/precision.js';
import { memoised } from '../../math/memoised.js';
import { trueOrFalse } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Objective } from '../stages/evaluate.js';
import type { TreeContext, TreeSpace } from '../tree-space.js';

/** An objective that rises with a tree's mean loss on the training rows. */
export interface TreeError extends Objective<Tree, TreeSpace> {
  criterionIn(space: TreeSpace): Criterion;
  /** The objective's value at the evaluator's error, and the way back. */
  fromError(error: number, tree: Tree, context: TreeContext): number;
  toError(value: number, tree: Tree, context: TreeContext): number;
}

export interface ErrorOptions {
  /** Judges `a·tree + b` with the best a and b, so that the search need not find them. On by default. */
  readonly linearScaling?: boolean;
}

const errorOptions = t.partial({ linearScaling: trueOrFalse });

/** Maps between errors and an objective's values. */
type Conversion = (value: number, evaluator: Evaluator, loss: Loss, tree: Tree) => number;

export const evaluatorOf = ({ space, precision }: TreeContext): Evaluator =>
  evaluatorFor(space.problem, precision);

/** A metric has a loss of its own and least-squares scaling. Without one, the space's loss rules both. */
export const treeError =
  (metric: Loss | undefined, forth: Conversion, back: Conversion) =>
  (options: ErrorOptions = {}): TreeError => {
    const { linearScaling: scaled = true } = decode(errorOptions, options, 'the options of an objective');
    const ofMetric = metric && { loss: metric, scaled, scaledForLoss: false };
    const criterionIn = ofMetric
      ? () => ofMetric
      : memoised(({ loss }: TreeSpace): Criterion => ({ loss, scaled, scaledForLoss: true }));
    const toError = (value: number, tree: Tree, context: TreeContext) =>
      back(value, evaluatorOf(context), metric ?? context.space.loss, tree);
    function fromError(error: number, tree: Tree, context: TreeContext): number {
      const evaluator = evaluatorOf(context);
      const loss = metric ?? context.space.loss;
      // Other losses may shrink only as fast as the residuals do, and not as their squares.
      const share = loss === squaredError ? error : (error / evaluator.baseline(loss)) ** 2;
      if (share < FINEST_32_BIT_ERROR) context.demand64Bits();
      return forth(error, evaluator, loss, tree);
    }
    const objective: Objective<Tree, TreeSpace> = (tree, context, bound = Infinity) =>
      fromError(
        evaluatorOf(context).error(tree, criterionIn(context.space), toError(bound, tree, context)),
        tree,
        context,
      );
    const errors = (tree: Tree, context: TreeContext) =>
      evaluatorOf(context).residuals(tree, criterionIn(context.space));
    return Object.assign(objective, { criterionIn, fromError, toError, errors });
  };

const same: Conversion = (value) => value;
const inTargetUnits: Conversion = (error, { data: { unit } }, loss) =>
  loss === squaredError ? error * unit * unit : error;
const fromTargetUnits: Conversion = (value, { data: { unit } }, loss) =>
  loss === squaredError ? value / unit / unit : value;

/** The mean squared error over the target's variance, which is 1 − R². */
export const nmse = treeError(squaredError, same, same);

/** −R², since objectives are minimised. */
export const r2 = treeError(
  squaredError,
  (error) => error - 1,
  (value) => value + 1,
);

export const mse = treeError(squaredError, inTargetUnits, fromTargetUnits);

export const rmse = treeError(
  squaredError,
  (error, { data }) => Math.sqrt(error) * data.unit,
  (value, { data }) => (value / data.unit) ** 2,
);

export const mae = treeError(absoluteError, same, same);

/** The weighted mean of the space's loss. */
export const meanLoss = treeError(undefined, inTargetUnits, fromTargetUnits);

/** The space's loss as a share of the best constant's. For the squared error that is `nmse`. */
export const normalisedLoss = treeError(
  undefined,
  (error, evaluator, loss) => error / (evaluator.baseline(loss) || 1),
  (value, evaluator, loss) => value * (evaluator.baseline(loss) || 1),
);
