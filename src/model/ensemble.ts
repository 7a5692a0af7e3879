import * as t from 'io-ts';
import { frameOf, type Many, type Row, type Table } from '../data/table.js';
import { apply, constant } from '../encoding/build.js';
import { primitives } from '../encoding/primitives.js';
import { dot } from '../evaluation/screening/vectors.js';
import { unitColumn } from '../evaluation/unit-column.js';
import { lowest } from '../math/lowest.js';
import { numberThat, satisfying, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { InputError } from '../validation/input-error.js';
import { together } from './members.js';
import { Model } from './model.js';
import { type Format, formatFields, type LoadOptions, opened } from './saved-header.js';
import { predictions, type Score, scoreOf } from './score.js';
import { type ScoreOptions, scoredRows } from './scored-rows.js';

export const ENSEMBLE_FORMAT: Format = { format: 'cistron-ensemble', version: 1 };

const atLeastZero = numberThat('a number of at least 0', (value) => value >= 0);
const savedEnsemble = t.type({ ...formatFields, usualDisagreement: atLeastZero, members: t.UnknownArray });

/** The members' standard deviation on each row. */
function deviations(values: readonly Float64Array[]): Float64Array {
  return values[0].map((_, row) => {
    const mean = values.reduce((sum, each) => sum + each[row], 0) / values.length;
    return Math.hypot(...values.map((each) => each[row] - mean)) / Math.sqrt(values.length);
  });
}

function assertOneTarget([{ target }, ...others]: readonly Model[]): void {
  const stray = others.find((model) => model.target !== target);
  if (stray) throw new InputError(`The models explain different columns, "${target}" and "${stray.target}".`);
}

/** Models that predict together. Where they disagree more than they did on known rows, they are extrapolating. */
export class Ensemble {
  /** Their mean, as one formula. */
  readonly mean: Model;

  constructor(
    readonly members: readonly Model[],
    /** The disagreement that 99% of the rows stayed within when the members were chosen. */
    readonly usualDisagreement: number,
  ) {
    if (members.length < 2) throw new InputError('An ensemble needs at least two members.');
    assertOneTarget(members);
    const { trees, vocabulary } = together(members);
    const sum = trees.reduce((all, tree) => apply(primitives.add, all, tree));
    this.mean = new Model(
      apply(primitives.div, sum, constant(vocabulary, trees.length, { fixed: true })),
      members[0].target,
    );
  }

  static fromJSON(value: unknown, options: LoadOptions = {}): Ensemble {
    const { members, usualDisagreement } = opened(value, ENSEMBLE_FORMAT, savedEnsemble);
    return new Ensemble(
      members.map((member) => Model.fromJSON(member, options)),
      usualDisagreement,
    );
  }

  toJSON(): t.OutputOf<typeof savedEnsemble> {
    return {
      ...ENSEMBLE_FORMAT,
      usualDisagreement: this.usualDisagreement,
      members: this.members.map((member) => member.toJSON()),
    };
  }

  get target(): string {
    return this.mean.target;
  }

  get formula(): string {
    return this.mean.formula;
  }

  get inputs(): string[] {
    return this.mean.inputs;
  }

  predict<T extends Table>(table: T & Many<T>): Float64Array;
  predict(row: Row): number;
  predict(data: Table | Row): Float64Array | number {
    return this.mean.predict(data as Table);
  }

  score(table: Table, options?: ScoreOptions): Score {
    return this.mean.score(table, options);
  }

  /** The members' standard deviation on each row. Compare it with `usualDisagreement`. */
  disagreement(table: Table): Float64Array {
    const frame = frameOf(table);
    return deviations(this.members.map((member) => member.predict(frame)));
  }
}

const ensembleOptions = t.partial({
  /** The most members; 5 by default. */
  size: wholeNumber(2, 100),
  /** By what share a member's RMSE may pass the least; 0.25 by default. The two most accurate always qualify. */
  tolerance: atLeastZero,
});

export type EnsembleOptions = t.TypeOf<typeof ensembleOptions>;

const USUAL_SHARE = 0.99;
const modelList = satisfying<readonly Model[]>(
  'a list of models of one formula each',
  (list) => Array.isArray(list) && list.length > 0 && list.every((model) => model instanceof Model),
);

/**
 * Picks accurate formulas with unlike errors on the table, from some models and their fronts: the most accurate, and then
 * each time the one whose errors are least correlated with those of any picked so far.
 *
 * @example const committee = ensemble([first.model, second.model], table);
 */
export function ensemble(models: readonly Model[], table: Table, options: EnsembleOptions = {}): Ensemble {
  const { size = 5, tolerance = 0.25 } = decode(ensembleOptions, options, 'the options');
  const [{ target, evidence }] = decode(modelList, models, 'the models');
  assertOneTarget(models);
  const distinct = new Map(
    models.flatMap((model) => [...model.front, model]).map((model) => [model.formula, model]),
  );
  const all = [...distinct.values()].map(
    (model) => new Model(model.tree, target, model.length, model.evidence),
  );
  const rows = scoredRows(frameOf(table), { ...together(all), target, evidence }, {});
  const scored = all
    .map((model) => ({ model, rmse: scoreOf(predictions(model.tree, rows), rows).rmse ?? Infinity }))
    .filter(({ rmse }) => rmse < Infinity)
    .sort((a, b) => a.rmse - b.rmse);
  if (scored.length < 2)
    throw new InputError('An ensemble needs two different formulas that are defined on all rows.');
  const [best, ...waiting] = scored
    .filter(({ rmse }, rank) => rank < 2 || rmse <= (1 + tolerance) * scored[0].rmse)
    .map(({ model }) => {
      const values = predictions(model.tree, rows);
      return {
        model,
        values,
        errors: unitColumn(
          values.map((value, row) => value - rows.target.values[row]),
          rows.weights,
        ).column,
      };
    });
  const picked = [best];
  while (picked.length < size && waiting.length > 0) {
    const next = lowest(waiting, ({ errors }) =>
      Math.max(...picked.map((member) => dot(errors, member.errors))),
    );
    picked.push(...waiting.splice(waiting.indexOf(next), 1));
  }
  const spread = deviations(picked.map(({ values }) => values)).sort();
  return new Ensemble(
    picked.map(({ model }) => model),
    spread[Math.ceil(USUAL_SHARE * spread.length) - 1],
  );
}
