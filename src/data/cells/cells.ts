import { FieldError } from '../../validation/field-error.js';
import { shown } from '../../validation/input-error.js';
import { Growing } from './growing.js';
import { type DecimalMark, isMissing, PLAIN_NUMBER, readingsOf } from './spelling.js';

/** Text that is no number, with the rows that hold it. */
export interface Word {
  readonly text: string;
  readonly rows: number[];
  /** The line, or else the row, where it first stands. */
  readonly place: number;
}

/** A column as it was written, before we know what kind it is. */
export interface Cells {
  /** NaN where a cell is missing or holds a word. */
  readonly numbers: Float64Array;
  readonly words: readonly Word[];
  /** How the first few numbers were written, in case they are levels such as `01`. */
  readonly spellings?: ReadonlyMap<number, string>;
}

/** When `1.234` is a fraction, if no cell shows the decimal mark. `alone` means not beside whole numbers such as 900. */
export type PointTrust = 'always' | 'alone' | 'never';

/** More than a column of levels can have. */
const MOST_SPELLINGS = 32;
const OTHER = { '.': ',', ',': '.' } as const;
/** Beside numbers it is a missing cell, and among words a level like any other. */
const NONE = /^none$/i;

function textOf(cell: unknown): string {
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? '' : cell.toISOString();
  return typeof cell === 'object' ? shown(cell) : String(cell);
}

/** Gathers a column cell by cell. Cells such as `1,234` wait for another to show what the decimal mark is. */
export class CellReader {
  /** What the column's own cells have shown. */
  mark: DecimalMark | undefined;
  readonly #numbers = new Growing();
  readonly #words = new Map<string, Word>();
  /** For each such cell, its row and its value under either mark. */
  readonly #unsure = new Growing();
  #firstUnsure: { text: string; place: number } | undefined;
  /** Of those read while the mark was unknown. */
  #largestWhole = 0;
  readonly #spellings = new Map<number, string>();

  constructor(mark?: DecimalMark) {
    this.mark = mark;
  }

  add(cell: unknown, place: number): void {
    const value = this.#valueOf(cell, place);
    if (this.#spellings.size < MOST_SPELLINGS && typeof cell === 'string')
      this.#spellings.getOrInsert(value, cell);
    this.#numbers.push(value);
  }

  #valueOf(cell: unknown, place: number): number {
    if (typeof cell === 'string') return this.#read(cell, place);
    if (cell === null || cell === undefined) return Number.NaN;
    if (typeof cell === 'number' && Math.abs(cell) !== Infinity) return cell;
    return this.#read(textOf(cell), place);
  }

  #read(cell: string, place: number): number {
    const plain = Number(this.mark === ',' && !cell.includes('.') ? cell.replace(',', '.') : cell);
    const isWhole = Number.isInteger(plain);
    if (this.mark === undefined || (this.mark === ',' && cell.includes('.'))) {
      if (isWhole && /^\s*[-+]?\d+\s*$/.test(cell)) {
        this.#largestWhole = Math.max(this.#largestWhole, Math.abs(plain));
        return plain;
      }
    } else if (isWhole ? PLAIN_NUMBER.test(cell) : Number.isFinite(plain)) return plain;

    const text = cell.trim().normalize();
    if (this.#words.has(text)) return this.#word(text, place);
    if (isMissing(text) && !NONE.test(text)) return Number.NaN;
    const readings = readingsOf(text);
    if (!readings) return this.#word(text, place);
    if (this.mark) return readings[this.mark] ?? this.#word(text, place);
    const { '.': ifPoint, ',': ifComma } = readings;
    if (ifPoint === undefined || ifComma === undefined) this.mark = ifPoint === undefined ? ',' : '.';
    else if (ifPoint !== ifComma) {
      for (const value of [this.#numbers.length, ifPoint, ifComma]) this.#unsure.push(value);
      this.#firstUnsure ??= { text, place };
    }
    return (ifPoint ?? ifComma) as number;
  }

  #word(text: string, place: number): number {
    const row = this.#numbers.length;
    const known = this.#words.get(text);
    if (known) known.rows.push(row);
    else this.#words.set(text, { text, rows: [row], place });
    return Number.NaN;
  }

  /** The column, given the mark that the rest of the table shows. `placeOf` names a cell that stays ambiguous. */
  close(tableMark: DecimalMark | undefined, points: PointTrust, placeOf: (place: number) => string): Cells {
    const first = this.#firstUnsure;
    const trustsPoints = points === 'always' || (points === 'alone' && this.#largestWhole < 10);
    const mark = this.mark ?? tableMark ?? (trustsPoints && first?.text.includes('.') ? '.' : undefined);
    if (first && !mark) {
      const used = first.text.includes('.') ? '.' : ',';
      const [asDecimal, asThousands] = [used, OTHER[used]].map(
        (each) => readingsOf(first.text)?.[each as DecimalMark],
      );
      throw new FieldError(
        'the options',
        'decimal',
        `must say "." or ",". ${placeOf(first.place)}: ${shown(first.text)} may mean ${asDecimal} or ${asThousands}.`,
      );
    }
    const [numbers, unsure] = [this.#numbers.close(), this.#unsure.close()];
    if (mark === ',') for (let at = 0; at < unsure.length; at += 3) numbers[unsure[at]] = unsure[at + 2];
    return { numbers, words: [...this.#words.values()], spellings: this.#spellings };
  }
}
