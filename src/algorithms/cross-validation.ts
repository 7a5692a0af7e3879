import * as t from 'io-ts';
import { evenBlocks, unitsIn } from '../data/blocks.js';
import { narrowed, type Problem, picked } from '../data/problem.js';
import type { Tree } from '../encoding/tree.js';
import { scores } from '../evaluation/metrics.js';
import { linearRegression } from '../model/linear-regression.js';
import { predictions, type Score } from '../model/score.js';
import { DEFAULT_SEED } from '../random/random.js';
import { wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { FieldError } from '../validation/field-error.js';

const crossValidationOptions = t.partial({ folds: wholeNumber(2), seed: wholeNumber(0) });

export type CrossValidationOptions = t.OutputOf<typeof crossValidationOptions>;

type Accuracy = Pick<Score, 'r2' | 'rmse'>;

/** Scores on rows that were held out. They are null if a prediction is not finite. */
export interface HeldOutScore extends Accuracy {
  /** Those of linear regression, trained and scored on the same rows. */
  readonly linear: Accuracy;
}

/** The scores pool all rows, each predicted by the formula that did not see it. */
export interface CrossValidation extends HeldOutScore {
  readonly folds: number;
  readonly each: readonly (HeldOutScore & { readonly rows: number })[];
}

function accuracy(predicted: Float64Array, { target, weights }: Problem): Accuracy {
  if (!predicted.every(Number.isFinite)) return { r2: null, rmse: null };
  const { r2, rmse } = scores(predicted, target.values, weights);
  return { r2, rmse };
}

/**
 * Deals the rows into folds, 5 by default, and predicts each fold by what `learn` makes of the others,
 * or of the earlier ones if the rows are in the order of time. Groups stay whole.
 *
 * @example const { r2, linear } = await crossValidate(problem(table), { folds: 5 }, async (train) => search(train));
 */
export async function crossValidate(
  problem: Problem,
  options: CrossValidationOptions,
  learn: (train: Problem, fold: number) => Promise<Tree>,
): Promise<CrossValidation> {
  const { folds = 5, seed = DEFAULT_SEED } = decode(crossValidationOptions, options, 'the options');
  // In the order of time, the first block is only ever trained on.
  const first = Number(problem.isOrdered ?? false);
  const most = unitsIn(problem) - first;
  if (folds > most) {
    const units = first ? 'later times or groups' : problem.groups ? 'groups' : 'training rows';
    throw new FieldError(
      'the options',
      'folds',
      `must be at most the number of ${units}, ${most}, not ${folds}.`,
    );
  }
  const foldOf = evenBlocks(problem, folds + first, seed).map((block) => block - first);
  const rows = Int32Array.from(foldOf.keys());
  const learnt = new Float64Array(problem.rows);
  const linear = new Float64Array(problem.rows);
  const each = [];
  for (let fold = 0; fold < folds; fold++) {
    const heldOut = rows.filter((row) => foldOf[row] === fold);
    const kept = rows.filter((row) => (first ? foldOf[row] < fold : foldOf[row] !== fold));
    const [train, test] = [narrowed(problem, kept), narrowed(problem, heldOut)];
    const byFormula = predictions(await learn(train, fold), test);
    const byPlane = linearRegression(train)(test);
    for (const [at, row] of heldOut.entries()) [learnt[row], linear[row]] = [byFormula[at], byPlane[at]];
    each.push({ rows: test.rows, ...accuracy(byFormula, test), linear: accuracy(byPlane, test) });
  }
  const tested = rows.filter((row) => foldOf[row] >= 0);
  const pooled = (predicted: Float64Array) => accuracy(picked(predicted, tested), narrowed(problem, tested));
  return { folds, ...pooled(learnt), linear: pooled(linear), each };
}
