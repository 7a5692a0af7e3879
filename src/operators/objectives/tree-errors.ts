import type { Tree } from '../../encoding/tree.js';
import { type Evaluator, evaluatorFor } from '../../evaluation/evaluator.js';
import { absoluteError, type Criterion, type Loss, squaredError } from '../../evaluation/losses.js';
import { FINEST_32_BIT_ERROR } from '../../evaluation/precision.js';
import type { Objective } from '../stages/evaluate.js';
import type { TreeContext, TreeSpace } from '../tree-space.js';

/** An objective that rises with a tree's mean loss on the training rows. */
export interface TreeError extends Objective<Tree, TreeSpace> {
  readonly criterion: Criterion;
  /** The objective's value at the evaluator's error, and the way back. */
  fromError(error: number, context: TreeContext): number;
  toError(value: number, context: TreeContext): number;
}

export interface ErrorOptions {
  /** Judges `a·tree + b` with the best a and b, so that the search need not find them. On by default. */
  readonly linearScaling?: boolean;
}

/** Maps between errors and an objective's values. `unit` is the target's deviation. */
type Conversion = (value: number, unit: number) => number;

export const evaluatorOf = ({ space, precision }: TreeContext): Evaluator =>
  evaluatorFor(space.problem, precision);

const treeError =
  (loss: Loss, forth: Conversion, back: Conversion) =>
  ({ linearScaling = true }: ErrorOptions = {}): TreeError => {
    const criterion = { loss, scaled: linearScaling };
    const toError = (value: number, context: TreeContext) => back(value, evaluatorOf(context).data.unit);
    function fromError(error: number, context: TreeContext): number {
      const { unit } = evaluatorOf(context).data;
      if ((loss === squaredError ? error : (error / unit) ** 2) < FINEST_32_BIT_ERROR) context.demand64Bits();
      return forth(error, unit);
    }
    const objective: Objective<Tree, TreeSpace> = (tree, context, bound = Infinity) =>
      fromError(evaluatorOf(context).error(tree, criterion, toError(bound, context)), context);
    return Object.assign(objective, { criterion, fromError, toError });
  };

const same: Conversion = (value) => value;

/** The mean squared error over the target's variance, which is 1 − R². */
export const nmse = treeError(squaredError, same, same);

/** −R², since objectives are minimised. */
export const r2 = treeError(
  squaredError,
  (error) => error - 1,
  (value) => value + 1,
);

export const mse = treeError(
  squaredError,
  (error, unit) => error * unit * unit,
  (value, unit) => value / unit / unit,
);

export const rmse = treeError(
  squaredError,
  (error, unit) => Math.sqrt(error) * unit,
  (value, unit) => (value / unit) ** 2,
);

export const mae = treeError(absoluteError, same, same);
