import { completeRows } from '../data/roles.js';
import { rowsIn } from '../data/row-range.js';
import { frameOf, type Table } from '../data/table.js';
import { format, printedSize } from '../encoding/format.js';
import { indexOf, kindOf, VARIABLE } from '../encoding/node.js';
import type { Tree } from '../encoding/tree.js';
import { predictions, type Score, scoreOn } from './score.js';

/** A fitted formula. Its text, its predictions and its scores all come from one tree, in 64 bits. */
export class Model {
  constructor(
    readonly tree: Tree,
    /** The name of the column that it explains. */
    readonly target: string,
    /** Nodes as Operon counts them: a weighted variable is one, and the outer scale and offset are free. */
    readonly length = tree.nodes.length,
  ) {}

  get formula(): string {
    return format(this.tree);
  }

  /** Every operator, variable and number in the formula, signs aside. */
  get size(): number {
    return printedSize(this.tree);
  }

  /** The columns that the formula reads. */
  get inputs(): string[] {
    const { nodes, vocabulary } = this.tree;
    const used = new Set(nodes.filter((node) => kindOf(node) === VARIABLE).map(indexOf));
    return vocabulary.variables.filter((_, index) => used.has(index));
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
