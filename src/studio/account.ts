import type { ClassResult } from '../algorithms/classify.js';
import type { FitResult, ScoredFormula } from '../algorithms/result.js';
import type { Column } from '../data/problem.js';
import { spreadOf } from '../evaluation/statistics.js';
import { rangeOf } from '../model/evidence.js';
import type { Model } from '../model/model.js';
import { type Portrait, portraitOf } from '../model/portrait.js';
import type { Moment } from './history.js';
import { dataLine } from './views/data-line.js';
import { endingOf } from './views/ending.js';

const MOST_COLUMNS = 40;
export type Member = Pick<ScoredFormula, 'formula' | 'size' | 'train'>;

export type Classification = Pick<ClassResult, 'classes' | 'train' | 'test'>;

/** All that a report shows, as plain data. */
export interface Account {
  readonly portrait: Portrait;
  readonly classification?: Classification;
  readonly front: readonly Member[];
  readonly history: readonly Moment[];
  readonly ending: string;
  readonly notes: readonly string[];
  readonly read: string;
  readonly columns: readonly { name: string; min: number; mean: number; max: number }[];
  readonly settings: readonly (readonly [name: string, value: string])[];
  readonly command: string;
}

export const memberOf = ({ formula, size, train }: ScoredFormula): Member => ({ formula, size, train });

const described = (column: Column) => ({ ...rangeOf(column), mean: spreadOf(column.values).mean });

export interface Circumstances {
  readonly history: readonly Moment[];
  readonly settings: object;
  readonly command: string;
  readonly classification?: Classification;
  /** The chosen one by default. */
  readonly model?: Model;
}

export function accountOf(
  result: FitResult,
  { history, settings, command, classification, model = result.model }: Circumstances,
): Account {
  const { split, front, notes, data, seed, generations, evaluations, crossValidation } = result;
  const { target, inputs } = split.train;
  const folds =
    crossValidation &&
    `Over ${crossValidation.folds} folds, R² is ${crossValidation.r2?.toFixed(6) ?? 'undefined'}.`;
  return {
    ...{ history, command },
    classification: classification && {
      classes: classification.classes,
      train: classification.train,
      test: classification.test,
    },
    portrait: portraitOf(model, split),
    front: front.map(memberOf),
    ending: endingOf(result),
    notes: [...(model === result.model ? notes : (split.notes ?? [])), ...(folds ? [folds] : [])],
    read: data ? dataLine(data) : '',
    columns: [target, ...inputs.slice(0, MOST_COLUMNS)].map(described),
    settings: Object.entries({ ...settings, seed, generations, evaluations }).flatMap(([name, value]) =>
      value === undefined
        ? []
        : [
            [
              name,
              Array.isArray(value)
                ? value.join(', ')
                : typeof value === 'object'
                  ? JSON.stringify(value)
                  : `${value}`,
            ] as const,
          ],
    ),
  };
}
