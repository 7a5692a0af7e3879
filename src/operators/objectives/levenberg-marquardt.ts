import * as t from 'io-ts';
import type { Tree } from '../../encoding/tree.js';
import { tuneConstants } from '../../evaluation/least-squares.js';
import { squaredError } from '../../evaluation/losses.js';
import { fraction, wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Tuner } from '../stages/evaluate.js';
import type { TreeSpace } from '../tree-space.js';
import { evaluatorOf, type TreeError } from './tree-errors.js';

export interface LevenbergMarquardtOptions {
  /** The most steps; 3 by default. */
  readonly iterations?: number;
  /** Tuning ends at a step that promises less than this share of the error; 1e-4 by default. */
  readonly tolerance?: number;
}

const tuningOptions = t.partial({ iterations: wholeNumber(0), tolerance: fraction });

/**
 * Tunes a tree's constants and weights for the least squared error, whatever the objective. Each
 * pass for values or for a Jacobian costs one evaluation.
 */
export function levenbergMarquardt(
  options: LevenbergMarquardtOptions = {},
): Tuner<Tree, TreeSpace, TreeError> {
  const { iterations = 3, tolerance = 1e-4 } = decode(
    tuningOptions,
    options,
    'the options of `levenbergMarquardt`',
  );
  return (genome, objective, context, _, bound) => {
    const evaluator = evaluatorOf(context);
    const { loss, scaled } = objective.criterion;
    const plan = {
      iterations,
      tolerance,
      rows: evaluator.data.all,
      goal: loss === squaredError ? objective.toError(bound, context) : Infinity,
    };
    const { tree, score, passes } = tuneConstants(evaluator, genome, { loss: squaredError, scaled }, plan);
    context.spend(passes);
    return {
      genome: tree,
      value: loss === squaredError ? objective.fromError(score.error, context) : undefined,
    };
  };
}
