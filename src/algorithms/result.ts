import type { Problem } from '../data/problem.js';
import type { Split } from '../data/split.js';
import type { Fitted } from '../model/front.js';
import type { Model } from '../model/model.js';
import { type Score, scoreOn } from '../model/score.js';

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
}

/** What a search found. As JSON, it is the document that `cistron fit --json` prints. */
export interface FitResult extends ScoredFormula, RunSummary {
  /** The most accurate formula of each size, the smallest first. */
  readonly front: readonly ScoredFormula[];
  /** The rows that were left out for a missing cell. */
  readonly leftOut: number;
  /** What a reader should know before trusting the figures. */
  readonly notes: readonly string[];
}

const withModel = <T extends object>(fields: T, model: Model): T & { readonly model: Model } =>
  Object.defineProperty({ ...fields, model }, 'model', { enumerable: false });

export function scoredFormula({ model, train }: Fitted, test?: Problem): ScoredFormula {
  const { formula, length, size, tree } = model;
  return withModel({ formula, length, size, train, ...(test && { test: scoreOn(tree, test) }) }, model);
}

function notesOn(part: 'training' | 'test', score?: Score): string[] {
  if (score?.r2 !== null) return [];
  const { undefinedRows, rows } = score;
  if (undefinedRows) return [`The formula is undefined on ${undefinedRows} of ${rows} ${part} rows.`];
  const cause = rows === 1 ? 'there is only one row' : 'the target never changes';
  return [`The ${part} R² is undefined, because ${cause}.`];
}

export function fitResult(
  chosen: Fitted,
  front: readonly Fitted[],
  { test, leftOut }: Split,
  run: RunSummary,
): FitResult {
  const best = scoredFormula(chosen, test);
  const notes = [
    ...(leftOut > 0 ? [`Left out ${leftOut} row${leftOut === 1 ? '' : 's'} with a missing cell.`] : []),
    ...notesOn('training', best.train),
    ...notesOn('test', best.test),
  ];
  const members = front.map((member) => scoredFormula(member));
  return withModel({ ...best, front: members, ...run, leftOut, notes }, chosen.model);
}
