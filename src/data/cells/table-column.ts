import { InputError, shown } from '../../validation/input-error.js';
import type { Cells } from './cells.js';
import { type DateOrder, instantsOf } from './dates.js';
import { census, isBoolean, isKnownStatus, isStatus, type Kind, kindOf, rowsWith } from './kind.js';
import { readingsOf } from './spelling.js';

const WORDS_NAMED = 3;

/** One column of a table, and the ways to read it as numbers. NaN always stands for a missing cell. */
export class TableColumn {
  #kind: Kind | undefined;

  constructor(
    readonly cells: Cells,
    /** Such as `Line 5 of a.csv, column "x"`. */
    readonly placeOf: (place: number) => string,
  ) {}

  get kind(): Kind {
    this.#kind ??= kindOf(this.cells);
    return this.#kind;
  }

  /** They may be the caller's own array, so leave them as they are. */
  numbers(): Float64Array {
    const { numbers, words } = this.cells;
    if (words.length === 0) return numbers;
    const isNumeric = this.kind === 'numbers' || this.kind === 'booleans';
    const stray = words.find((word) => !(isNumeric ? isStatus(word) : isKnownStatus(word)));
    if (stray) {
      throw new InputError(
        `${this.placeOf(stray.place)}: ${shown(stray.text)} is not a number like the others. Correct the cell, empty it, or leave the column out.`,
      );
    }
    if (this.kind !== 'booleans') return numbers;
    const values = numbers.slice();
    for (const { text, rows } of words.filter(isBoolean))
      for (const row of rows) values[row] = Number(/^t/i.test(text));
    return values;
  }

  /** A sentence for the words that `numbers` takes for missing cells. */
  notes(): string[] {
    if (this.kind !== 'numbers' && this.kind !== 'booleans') return [];
    const words = this.cells.words.filter((word) => this.kind === 'numbers' || !isBoolean(word));
    const notes = words.slice(0, WORDS_NAMED).map(({ text, rows, place }) => {
      const more = rows.length > 1 ? `, here and in ${rows.length - 1} more` : '';
      return `${this.placeOf(place)}: ${shown(text)} is no number, and counts as missing${more}.`;
    });
    const others = words.slice(WORDS_NAMED);
    if (others.length === 0) return notes;
    return [
      ...notes,
      `${this.placeOf(others[0].place)}: so do other words, here and in ${rowsWith(others) - 1} more.`,
    ];
  }

  /** The different values as text, in an order that does not depend on that of the rows. */
  levels(): string[] {
    const { numbers, words, spellings } = this.cells;
    const written = (value: number) => spellings?.get(value)?.trim() ?? String(value);
    return [...Array.from(census(numbers).distinct, written), ...words.map(({ text }) => text)].sort();
  }

  /** 1 for a level, 0 for the other `levels`, and NaN for anything else. */
  indicator(level: string, levels: readonly string[]): Float64Array {
    const byText = new Map(levels.map((each) => [each, Number(each === level)]));
    const byValue = new Map(
      levels.flatMap((each) =>
        Object.values(readingsOf(each) ?? {}).map((value) => [value, byText.get(each)] as const),
      ),
    );
    const values = this.cells.numbers.map((value) => byValue.get(value) ?? Number.NaN);
    for (const { text, rows } of this.cells.words)
      for (const row of rows) values[row] = byText.get(text) ?? Number.NaN;
    return values;
  }

  /** A number that is equal for equal cells. */
  codes(): Float64Array {
    const { numbers, words } = this.cells;
    const known = new Map<number, number>();
    const codes = numbers.map((value) =>
      Number.isNaN(value) ? value : known.getOrInsert(value, known.size),
    );
    for (const [at, { rows }] of words.entries()) for (const row of rows) codes[row] = known.size + at;
    return codes;
  }

  /** Numbers that rise with the column's dates, or its own numbers. */
  times(order?: DateOrder): Float64Array {
    return this.kind === 'dates' ? instantsOf(this.cells, order, this.placeOf) : this.numbers();
  }
}
