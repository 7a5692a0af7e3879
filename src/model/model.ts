import { completeRows } from '../data/roles.js';
import { rowsIn } from '../data/row-range.js';
import { frameOf, type Table } from '../data/table.js';
import { format, printedSize } from '../encoding/format.js';
import type { Tree } from '../encoding/tree.js';
import { wholeNumber } from '../validation/codecs.js';
import { InputError, shown } from '../validation/input-error.js';
import type { Evidence } from './evidence.js';
import { type LoadOptions, loaded, type SavedModel, saved } from './saved-model.js';
import { inputsOf, predictions, type Score, scoreOn } from './score.js';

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
    return inputsOf(this.tree);
  }

  /** One value for each row of the table, NaN where an input is missing. Columns match by name. */
  predict(table: Table): Float64Array {
    const frame = frameOf(table);
    const inputs = this.inputs.map((name) => ({ name, values: frame.numbers(name) }));
    // Some functions, such as x^0, would turn a missing cell into a number.
    return predictions(this.tree, { inputs, rows: frame.rows }).map((value, row) =>
      inputs.some(({ values }) => Number.isNaN(values[row])) ? Number.NaN : value,
    );
  }

  /** Scores on the rows that hold the target and all of the formula's inputs. */
  score(table: Table): Score {
    const frame = frameOf(table);
    return scoreOn(this.tree, completeRows(frame, this, rowsIn(frame)).problem);
  }
}
