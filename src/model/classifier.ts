import * as t from 'io-ts';
import type { Frame } from '../data/frame.js';
import { type Classes, type Label, labelNamed, withClassNumbers } from '../data/labels.js';
import type { Problem } from '../data/problem.js';
import { frameOf, isRow, type Many, type Row, type Table } from '../data/table.js';
import { apply, constant } from '../encoding/build.js';
import { primitives } from '../encoding/primitives.js';
import { columnsOf } from '../encoding/vocabulary.js';
import { satisfying, text } from '../validation/codecs.js';
import { InputError } from '../validation/input-error.js';
import { type ClassScore, classScore, likeliest } from './class-score.js';
import { type Together, together } from './members.js';
import { Model } from './model.js';
import { columnsIn, withGaps } from './rows.js';
import { type Format, formatFields, type LoadOptions, opened } from './saved-header.js';
import { type Inputs, predictions } from './score.js';
import { type ScoreOptions, scoredRows } from './scored-rows.js';

export const CLASSIFIER_FORMAT: Format = { format: 'cistron-classifier', version: 1 };

export const labelCodec = satisfying<Label>('a label', t.union([t.string, t.number, t.boolean]).is);

const savedClassifier = t.intersection([
  t.type({
    ...formatFields,
    target: text,
    classes: t.array(labelCodec, 'a list of labels'),
    models: t.UnknownArray,
  }),
  t.partial({ positive: labelCodec }),
]);

const { add, sub, div } = primitives;

export const probabilityName = (target: string, label: Label): string => `P(${target}=${label})`;

/** Predicts a label. Each formula gives the probability of one class against the rest; of two classes, only the second has one. */
export class Classifier implements Classes {
  readonly classes: readonly Label[];
  readonly positive?: Label;
  /** A tree for each class, whose values add up to 1. */
  readonly shares: Together;

  constructor(
    readonly target: string,
    { classes, positive }: Classes,
    readonly models: readonly Model[],
  ) {
    if (classes.length < 2 || models.length !== (classes.length === 2 ? 1 : classes.length))
      throw new InputError(`${classes.length} classes do not go with ${models.length} formulas.`);
    if (new Set(classes).size < classes.length || (positive ?? classes[1]) !== classes[1])
      throw new InputError('The classes must differ, and a positive one must be the second.');
    [this.classes, this.positive] = [classes, positive];
    const { trees, ...rest } = together(models);
    const total = trees.reduce((sum, tree) => apply(add, sum, tree));
    this.shares = {
      ...rest,
      trees:
        trees.length === 1
          ? [apply(sub, constant(rest.vocabulary, 1), total), total]
          : trees.map((tree) => apply(div, tree, total)),
    };
  }

  static fromJSON(value: unknown, options: LoadOptions = {}): Classifier {
    const { target, models, ...classes } = opened(value, CLASSIFIER_FORMAT, savedClassifier);
    return new Classifier(
      target,
      classes,
      models.map((model) => Model.fromJSON(model, options)),
    );
  }

  toJSON(): t.OutputOf<typeof savedClassifier> {
    const { target, classes, positive, models } = this;
    return {
      ...CLASSIFIER_FORMAT,
      target,
      classes: [...classes],
      positive,
      models: models.map((model) => model.toJSON()),
    };
  }

  /** The second class's probability, if there are only two. */
  get formula(): string | null {
    return this.models.length === 1 ? this.models[0].formula : null;
  }

  /** The columns that it reads. */
  get inputs(): string[] {
    return columnsOf(this.shares.vocabulary, this.shares.used);
  }

  /** One class's probability as an ordinary model, to export or to inspect. */
  probabilityOf(label: Label): Model {
    const own = labelNamed(label, this.classes);
    return new Model(this.shares.trees[this.classes.indexOf(own)], probabilityName(this.target, own));
  }

  /** For each class, its probability on each row. A missing cell gives NaN. */
  probabilities(table: Table): Float64Array[] {
    const frame = frameOf(table);
    return this.#on({ inputs: columnsIn(frame, this.shares, this.shares.used), rows: frame.rows });
  }

  /** The likeliest label for each row of a table, or for one row. A missing cell gives null. */
  predict<T extends Table>(table: T & Many<T>): (Label | null)[];
  predict(row: Row): Label | null;
  predict(data: Table | Row): (Label | null)[] | Label | null {
    const on = (frame: Frame) => {
      const probabilities = this.probabilities(frame);
      return Array.from(
        { length: frame.rows },
        (_, row) => this.classes[likeliest(probabilities, row)] ?? null,
      );
    };
    return isRow(data, this.inputs) ? on(frameOf([data], 'the row'))[0] : on(frameOf(data));
  }

  /** Scores on the rows that hold a label and all inputs. */
  score(table: Table, options: ScoreOptions = {}): ClassScore {
    const frame = withClassNumbers(frameOf(table), this.target, this);
    return this.scoreOn(scoredRows(frame, { ...this.shares, target: this.target }, options));
  }

  /** The problem's target holds each row's place among the classes. */
  scoreOn(problem: Problem): ClassScore {
    return classScore(this.#on(problem), problem);
  }

  #on(data: Inputs): Float64Array[] {
    return this.shares.trees.map((tree) => withGaps(predictions(tree, data), data));
  }
}
