import * as t from 'io-ts';
import type { Tree } from '../../encoding/tree.js';
import { tuneConstants } from '../../evaluation/least-squares.js';
import { fraction, oneOf, wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Tuner } from '../stages/evaluate.js';
import type { TreeSpace } from '../tree-space.js';
import { evaluatorOf, type TreeError } from './tree-errors.js';

export interface LevenbergMarquardtOptions {
  /** The most steps; 3 by default. */
  readonly iterations?: number;
  /** Tuning ends at a step that promises less than this share of the error; 1e-4 by default. */
  readonly tolerance?: number;
  /** The share of children that are tuned; 1 by default. */
  readonly probability?: number;
  /** The chance that a child keeps its tuned constants, and not just their fitness; 1 by default. */
  readonly lamarckian?: number;
  /** Tunes on a random sample of about this many rows. The fitness still comes from all of them. */
  readonly rows?: number;
  /** `automatic` by default. A `numeric` Jacobian costs a pass for each constant. */
  readonly derivatives?: 'automatic' | 'numeric';
}

const tuningOptions = t.partial({
  iterations: wholeNumber(0),
  tolerance: fraction,
  probability: fraction,
  lamarckian: fraction,
  rows: wholeNumber(1),
  derivatives: oneOf(['automatic', 'numeric']),
});

/**
 * Tunes a tree's constants and weights for the objective's loss. Each pass for values or for a
 * Jacobian costs its share of the rows, and the Jacobians are measured under `jacobians`.
 */
export function levenbergMarquardt(
  options: LevenbergMarquardtOptions = {},
): Tuner<Tree, TreeSpace, TreeError> {
  const {
    iterations = 3,
    tolerance = 1e-4,
    probability = 1,
    lamarckian = 1,
    rows: sampleSize,
    derivatives,
  } = decode(tuningOptions, options, 'the options of `levenbergMarquardt`');
  const numeric = derivatives === 'numeric';
  return (genome, objective, context, random, bound) => {
    if (!random.chance(probability)) return { genome };
    const evaluator = evaluatorOf(context);
    const { data } = evaluator;
    const rows = sampleSize === undefined ? data.all : data.sample(sampleSize, random);
    const isWhole = data.share(rows) === 1;
    const goal = isWhole ? objective.toError(bound, genome, context) : Infinity;
    const plan = { iterations, tolerance, rows, goal, numeric };
    const { tree, score, passes, jacobians } = tuneConstants(
      evaluator,
      genome,
      objective.criterionIn(context.space),
      plan,
    );
    context.spend(passes * data.share(rows) + (isWhole ? 0 : 1));
    context.measure('jacobians', jacobians);
    return {
      genome: random.chance(lamarckian) ? tree : genome,
      value: isWhole ? objective.fromError(score.error, tree, context) : objective(tree, context, bound),
    };
  };
}
