import type { Frame } from '../data/frame.js';
import { frameOf, isRow, type Many, type Row, type Table } from '../data/table.js';
import { derivative } from '../encoding/algebra/derivative.js';
import { variable } from '../encoding/build.js';
import { format, printedSize } from '../encoding/format.js';
import { indexOf } from '../encoding/node.js';
import type { Tree } from '../encoding/tree.js';
import { columnsOf } from '../encoding/vocabulary.js';
import { text, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { InputError, shown } from '../validation/input-error.js';
import type { Evidence } from './evidence.js';
import {
  type Dependence,
  type DependenceOptions,
  dependenceOptions,
  type Importance,
  type ImportanceOptions,
  importanceOptions,
  importances,
  partialDependence,
} from './influence.js';
import { countOutside, inputsFrom, predicted, rowFunctionOf } from './rows.js';
import type { LoadOptions } from './saved-header.js';
import { loaded, type SavedModel, saved } from './saved-model.js';
import { inputsOf, type Score, scoreOn } from './score.js';
import { type ScoreOptions, scoredRows } from './scored-rows.js';
import {
  type ConstantEstimate,
  constantEstimates,
  type IntervalOptions,
  intervalOptions,
  type LevelOptions,
  levelOptions,
  type PredictionIntervals,
  predictionIntervals,
} from './uncertainty.js';

/** A fitted formula. Its text, its predictions and its scores all come from one tree, in 64 bits. */
export class Model {
  constructor(
    readonly tree: Tree,
    /** The name of the column that it explains. */
    readonly target: string,
    /** Nodes as Operon counts them: a weighted variable is one, and the outer scale and offset are free. */
    readonly length = tree.nodes.length,
    /** What the training rows said. A bare formula has none. */
    readonly evidence?: Evidence,
    /** The most accurate formula of each size, the smallest first. */
    readonly front: readonly Model[] = [],
  ) {}

  /** Reads what `toJSON` gave. `functions` supplies those that were written in JavaScript. */
  static fromJSON(value: unknown, options: LoadOptions = {}): Model {
    const { target, chosen, front } = loaded(value, options);
    const members = front.map(({ tree, length, evidence }) => new Model(tree, target, length, evidence));
    return new Model(chosen.tree, target, chosen.length, chosen.evidence, members);
  }

  toJSON(): SavedModel {
    return saved({ target: this.target, chosen: this, front: this.front });
  }

  /** A member of the front, counted from 0. */
  pick(index: number): Model {
    const { front } = this;
    if (front.length === 0) throw new InputError('This model has no front to pick from.');
    if (wholeNumber(0, front.length - 1).is(index)) return front[index];
    throw new InputError(`The front has no member ${shown(index)}. Pick one from 0 to ${front.length - 1}.`);
  }

  get formula(): string {
    return format(this.tree);
  }

  /** Every operator, variable and number in the formula, signs aside. */
  get size(): number {
    return printedSize(this.tree);
  }

  /** The columns that the formula reads. */
  get inputs(): string[] {
    return columnsOf(this.tree.vocabulary, inputsOf(this.tree));
  }

  /** One value for each row of a table, or a number for one row. Columns match by name, and a missing cell gives NaN. */
  predict<T extends Table>(table: T & Many<T>): Float64Array;
  predict(row: Row): number;
  predict(data: Table | Row): Float64Array | number {
    const plain = rowFunctionOf(this.tree)(data as Row);
    if (plain !== undefined) return plain;
    const values = predicted(this.tree, inputsFrom(this.#frameOf(data), this.tree));
    return isRow(data, this.inputs) ? values[0] : values;
  }

  #frameOf(data: Table | Row): Frame {
    return isRow(data, this.inputs) ? frameOf([data], 'the row') : frameOf(data);
  }

  /** Predictions, with bounds that a fresh measurement should fall within. They take the formula's form to be right. */
  predictionIntervals(table: Table, options: IntervalOptions = {}): PredictionIntervals {
    const decoded = decode(intervalOptions, options, 'the options');
    return predictionIntervals(this.tree, this.#evidence, this.#frameOf(table), decoded);
  }

  /** How many rows have an input outside its training range. */
  rowsOutside(table: Table): number {
    return countOutside(this.#frameOf(table), this.tree, this.#evidence.ranges);
  }

  /** Scores on the rows that hold the target and all inputs, weighed as in training if the table has that column. */
  score(table: Table, options: ScoreOptions = {}): Score {
    const rows = scoredRows(
      frameOf(table),
      { ...this, vocabulary: this.tree.vocabulary, used: inputsOf(this.tree) },
      options,
    );
    return scoreOn(this.tree, rows, { heldOut: true });
  }

  /** The tunable numbers from left to right, with their standard errors and confidence intervals. */
  constants(options: LevelOptions = {}): ConstantEstimate[] {
    return constantEstimates(this.tree, this.#evidence, decode(levelOptions, options, 'the options'));
  }

  /** The partial derivative by an input, as a bare formula. */
  derivative(name: string): Model {
    const [node] = variable(this.tree.vocabulary, decode(text, name, "the input's name")).nodes;
    return new Model(derivative(this.tree, indexOf(node)), `d(${this.target})/d(${name})`);
  }

  /** How much each input moves the predictions on these rows, the strongest first. */
  importance(table: Table, options: ImportanceOptions = {}): Importance[] {
    return importances(this.tree, frameOf(table), decode(importanceOptions, options, 'the options'));
  }

  /** The mean prediction on these rows as one input sweeps its range. */
  partialDependence(table: Table, name: string, options: DependenceOptions = {}): Dependence[] {
    const input = decode(text, name, "the input's name");
    return partialDependence(
      this.tree,
      frameOf(table),
      input,
      decode(dependenceOptions, options, 'the options'),
    );
  }

  get #evidence(): Evidence {
    if (this.evidence) return this.evidence;
    throw new InputError(
      'This model is a bare formula, which knows no training rows. Make it with `fit` or `fittedModel`.',
    );
  }
}
