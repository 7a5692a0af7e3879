import * as t from 'io-ts';
import type { Tree } from '../../encoding/tree.js';
import type { Evaluator } from '../../evaluation/evaluator.js';
import type { Loss } from '../../evaluation/losses.js';
import { wholePower } from '../../math/float.js';
import { positive } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { type TreeError, treeError } from './tree-errors.js';

export interface PenaltyOptions {
  /** What a node must gain, in units of the mean loss over the number of rows; 3 by default. */
  readonly perNode?: number;
  /** The least share of the loss that a node must gain, however many rows there are; 0.001 by default. */
  readonly leastShare?: number;
}

/** Added to every share of the loss, so that the shorter of two exact fits wins. */
const ROUNDING = 1e-27;

const penaltyOptions = t.partial({ perNode: positive, leastShare: positive });

/**
 * `normalisedLoss`, raised by a fixed share for each node. A term that only fits noise gains about
 * one row's worth of the loss, so it no longer pays, and the room that it took stays free.
 */
export function penalisedLoss(options: PenaltyOptions = {}): TreeError {
  const { perNode = 3, leastShare = 0.001 } = decode(
    penaltyOptions,
    options,
    'the options of `penalisedLoss`',
  );
  const factor = (evaluator: Evaluator, loss: Loss, { nodes }: Tree) =>
    wholePower(1 + Math.max(perNode / evaluator.problem.rows, leastShare), nodes.length) /
    (evaluator.baseline(loss) || 1);
  return treeError(
    undefined,
    (error, evaluator, loss, tree) =>
      (error + ROUNDING * evaluator.baseline(loss)) * factor(evaluator, loss, tree),
    (value, evaluator, loss, tree) =>
      value / factor(evaluator, loss, tree) - ROUNDING * evaluator.baseline(loss),
  )();
}
