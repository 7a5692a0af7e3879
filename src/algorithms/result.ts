import type { Problem } from '../data/problem.js';
import type { DataSummary, Rows, Split } from '../data/split.js';
import { format } from '../encoding/format.js';
import { primitiveAt, rootOf, subtree } from '../encoding/subtrees.js';
import { hazardsIn } from '../evaluation/intervals.js';
import type { Loss } from '../evaluation/losses.js';
import { rangesOf } from '../evaluation/ranges.js';
import type { Choice, Findings } from '../model/choice.js';
import { evidenceOf } from '../model/evidence.js';
import type { Fitted } from '../model/front.js';
import { Model } from '../model/model.js';
import { rowsFor } from '../model/rows.js';
import { type Score, scoreOn } from '../model/score.js';
import { loosened } from '../model/tidy/loosened.js';
import type { CrossValidation } from './cross-validation.js';

export interface ScoredFormula {
  readonly formula: string;
  readonly length: number;
  readonly size: number;
  readonly train: Score;
  readonly test?: Score;
  /** Not enumerable, so it stays out of JSON. */
  readonly model: Model;
}

export interface RunSummary {
  readonly seed: number;
  readonly generations: number;
  readonly evaluations: number;
  /** The population's mean length, averaged over the generations. */
  readonly meanLength: number;
  /** Absent while the search goes on. */
  readonly stopReason?: string;
  readonly seconds: number;
  /** The generation of the checkpoint that the run went on from. */
  readonly resumedFrom?: number;
  /** Why the last checkpoint could not be written. */
  readonly checkpointFailure?: string;
}

/** What a search found. As JSON, it is the document that `cistron fit --json` prints. */
export interface FitResult extends ScoredFormula, RunSummary, Findings {
  /** The most accurate formula of each size, the smallest first. */
  readonly front: readonly ScoredFormula[];
  readonly data?: DataSummary;
  /** The rows that were left out for a missing cell that the formula needs. */
  readonly leftOut: number;
  /** What a reader should know before trusting the figures. */
  readonly notes: readonly string[];
  /** The training and test rows. Not enumerable, as `model` is not. */
  readonly split: Split;
  /** Only with `folds`. */
  readonly crossValidation?: CrossValidation;
}

/** The model stays out of JSON. */
export const withModel = <T extends object, M>(fields: T, model: M): T & { readonly model: M } =>
  Object.defineProperty({ ...fields, model }, 'model', { enumerable: false });

export function scoredFormula({ model, train }: Fitted, test?: Problem): ScoredFormula {
  const { formula, length, size, tree } = model;
  return withModel(
    { formula, length, size, train, ...(test && { test: scoreOn(tree, test, { heldOut: true }) }) },
    model,
  );
}

function notesOn(part: 'training' | 'test', score?: Score): string[] {
  if (score?.r2 !== null) return [];
  const { undefinedRows, rows } = score;
  if (undefinedRows) return [`The formula is undefined on ${undefinedRows} of ${rows} ${part} rows.`];
  const cause = rows === 1 ? 'there is only one row' : 'the target never changes';
  return [`The ${part} R² is undefined, because ${cause}.`];
}

export const notesOnRows = (
  split: Split,
  leftOut: number,
  { train, test }: Pick<ScoredFormula, 'train' | 'test'>,
): string[] => [
  ...(split.notes ?? []),
  ...(leftOut > 0 ? [`Left out ${leftOut} row${leftOut === 1 ? '' : 's'} with a missing cell.`] : []),
  ...notesOn('training', train),
  ...notesOn('test', test),
];

const GROWTHS = ['exp', 'sinh', 'cosh', 'mul', 'square', undefined];

/** Where the formula may fail between the training rows. */
function notesOnHazards({ tree }: Model, train: Problem, isProbability = false): string[] {
  // The outer exp of a probability may overflow, which only makes it 0.
  const hazards = hazardsIn(tree, rangesOf(train)).filter(
    ({ at }) => !isProbability || at !== rootOf(tree) - 2,
  );
  const notes = hazards.map(({ at, kind }) => {
    const part = format(subtree(tree, at));
    return `Within the inputs' ranges, ${part} may ${kind === 'undefined' ? 'be undefined' : GROWTHS.includes(primitiveAt(tree, at)?.name) ? 'overflow' : 'have a pole'}.`;
  });
  return [...new Set(notes)];
}

export function fitResult(
  { chosen, front, isTidied, isShrunk, isProbability, isFallback, isCornered, findings }: Choice,
  split: Split,
  loss: Loss,
  run: () => RunSummary,
): FitResult {
  const rowsOf = ({ model }: Fitted) => rowsFor(split, model.tree) as Rows;
  const { train, test, leftOut } = rowsOf(chosen);
  const best = scoredFormula(chosen, test);
  const notes = [
    ...notesOnRows(split, leftOut, best),
    ...(isFallback
      ? ['No formula that the search found is defined on all training rows, so this is a constant.']
      : []),
    ...(isShrunk
      ? ['The coefficients are shrunk towards 0, because that predicts held-out rows better.']
      : []),
    ...(isCornered
      ? ['Of the formulas that keep to what you stated, none was found to beat a constant.']
      : []),
    ...(findings?.holes ?? []),
    ...(findings?.constantUnits ?? []).map(
      ({ name, value, unit }) => `${name ?? `The number ${Math.abs(value)}`} has the unit ${unit}.`,
    ),
    ...notesOnHazards(chosen.model, train, isProbability),
  ];
  const fields = {
    ...best,
    front: front.map((member) => scoredFormula(member)),
    ...findings,
    ...run(),
    data: split.data,
    leftOut,
    notes,
  };
  function asFitted(member: Fitted, others?: readonly Model[]): Model {
    const { target, length } = member.model;
    const rows = rowsOf(member).train;
    const tree = isTidied ? loosened(member.model.tree, rows) : member.model.tree;
    const evidence = evidenceOf(tree, rows, loss, rows.weighedBy);
    return new Model(
      tree,
      target,
      length,
      isProbability ? { ...evidence, uncertainty: undefined } : evidence,
      others,
    );
  }
  // Its evidence takes passes over the rows, which a caller who wants only the formula is spared.
  return assembled(fields, split, () =>
    asFitted(
      chosen,
      front.map((member) => asFitted(member)),
    ),
  );
}

/** A result from the fields of its JSON. The model is made when it is first read. */
export function assembled(
  fields: Omit<FitResult, 'model' | 'split'>,
  split: Split,
  makeModel: () => Model,
): FitResult {
  let model: Model | undefined;
  return Object.defineProperties(fields as FitResult, {
    split: { value: split },
    model: {
      get() {
        model ??= makeModel();
        return model;
      },
    },
  });
}
