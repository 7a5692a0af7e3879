import { InputError } from '../../validation/input-error.js';
import type { PointTrust } from '../cells/cells.js';
import type { Frame } from '../frame.js';
import { assertSize } from '../limits.js';
import { FrameBuilder, type Reading } from './frame-builder.js';
import { type Layout, layoutOf } from './layout.js';
import { isComment, isFilled, isWord, type Line, textIn } from './line.js';

/** The header is sought among this many lines with content. */
const HEAD = { lines: 200, cells: 100_000, leastLines: 8 };
const SUMMARY =
  /^(?:(?:grand |sub)?totals?|sum|mean|average|avg|median|sd|std\.? ?(?:dev)?|standard deviation)[.:]?$/i;
/** These may be levels too, so they count only after another summary. */
const FURTHER_SUMMARY = /^(?:min(?:imum)?|max(?:imum)?|n|count|range|var(?:iance)?|sem?|cv)[.:]?$/i;

const cellsText = (count: number) => `${count} cell${count === 1 ? '' : 's'}`;

/** Repeated names get their number, so that asking for the bare name picks neither. */
function distinct(names: readonly string[], notes: string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const taken = new Set(names);
  const numbers = new Map<string, number>();
  for (const [name, count] of counts)
    if (name && count > 1)
      notes.push(`The ${count} columns named "${name}" are numbered, as in "${name}_1".`);
  return names.map((name, at) => {
    if (name === '') return `(column ${at + 1})`;
    if (counts.get(name) === 1) return name;
    let number = numbers.get(name) ?? 0;
    while (taken.has(`${name}_${++number}`));
    numbers.set(name, number);
    return `${name}_${number}`;
  });
}

/** Makes a frame of the lines of a text file or a worksheet, among whatever people put around a table. */
export class Sheet {
  readonly #builder: FrameBuilder;
  readonly #notes: string[] = [];
  #head: Line[] | undefined = [];
  #headLines = 0;
  #layout: Layout = { start: 0, isNumeric: [] };
  #written: readonly string[] = [];
  #width = 0;
  /** Columns without a name, until a cell shows that they are in use. */
  readonly #unused = new Set<number>();
  /** Lines that are rows if the table goes on after them, and otherwise its footer. */
  #held: Line[] = [];

  constructor(
    readonly reading: Reading & { readonly header?: number; readonly everyRow?: boolean },
    unit: 'Line' | 'Row',
  ) {
    this.#builder = new FrameBuilder(reading, unit);
  }

  add(cells: readonly unknown[], number: number): void {
    const head = this.#head;
    if (!head) {
      const isOrdinary = cells.length === this.#width && this.#unused.size + this.#held.length === 0;
      // Nearly every row starts with a digit, and needs no further thought.
      if (isOrdinary && /^-?\d/.test(cells[0] as string)) this.#builder.addRow(cells, number);
      else this.#consider({ cells, number });
      return;
    }
    assertSize(this.reading.source, 0, cells.length);
    const hasContent = cells.some(isFilled);
    if (hasContent || (head.length > 0 && head.length < HEAD.cells)) head.push({ cells, number });
    if (hasContent && number >= (this.reading.header ?? 0) && !isComment({ cells, number }))
      this.#headLines++;
    const isEnough = this.#headLines >= HEAD.leastLines && this.#headLines * cells.length > HEAD.cells;
    if (isEnough || this.#headLines >= HEAD.lines) this.#begin(head);
  }

  #begin(head: readonly Line[]): void {
    this.#head = undefined;
    if (head.length === 0) return;
    const layout = layoutOf(head, this.reading.header);
    const body = head.slice(layout.start);
    const rows = body.filter((line) => line.cells.some(isFilled) && !isComment(line));
    const width = rows[0]?.cells.length ?? 0;
    const given =
      layout.names ??
      Array.from({ length: width }, (_, at) =>
        rows.some(({ cells }) => isFilled(cells[at])) ? `x${at + 1}` : '',
      );
    // R writes no name above its row names.
    const lacksIndex =
      width === given.length + 1 &&
      rows.every(
        ({ cells }, row) =>
          isFilled(cells[width - 1]) && (isWord(cells[0]) || textIn(cells[0]) === `${row + 1}`),
      ) &&
      rows.length > 1;
    const names = lacksIndex ? ['', ...given] : given;
    if (!layout.names && width > 0)
      this.#notes.push(
        `There is no header, so the columns are named x1 to x${width}. If there is one, "header" gives its line.`,
      );
    if (layout.rival)
      this.#notes.push(
        `Skipped ${this.#builder.unit.toLowerCase()} ${layout.rival} as a title. If it has the names, set "header" to ${layout.rival}.`,
      );
    this.#layout = layout;
    this.#written = names;
    this.#width = names.length;
    for (const [at, name] of names.entries()) if (name === '') this.#unused.add(at);
    this.#builder.addColumns(distinct(names, this.#notes));
    for (const line of body) this.#consider(line);
  }

  #consider(line: Line): void {
    const { cells } = line;
    const filled = cells.filter(isFilled);
    const isWanted = this.reading.everyRow && cells.length === this.#width;
    const startsNumeric = this.#layout.isNumeric[0];
    if (filled.length === 0) {
      // In a table of one column, a blank line is a missing cell.
      if (this.#width === 1 || isWanted) this.#held.push(line);
      return;
    }
    if (isComment(line) && (startsNumeric || cells.length !== this.#width || filled.length === 1)) return;
    if (this.#layout.names && this.#written.every((name, at) => textIn(cells[at]) === name)) return;
    const isRemark =
      this.#width > 1 &&
      isWord(filled[0]) &&
      !(isWanted && !/[:.] /.test(textIn(filled[0]))) &&
      (cells.length < this.#width ? filled.every(isWord) : filled.length === 1);
    const label = textIn(filled[0]);
    if (isRemark || SUMMARY.test(label) || (this.#held.length > 0 && FURTHER_SUMMARY.test(label)))
      this.#held.push(line);
    else for (const row of [...this.#held.splice(0), line]) this.#addRow(row, row !== line);
  }

  #addRow({ cells, number }: Line, wasHeld: boolean): void {
    const { source } = this.reading;
    const width = this.#width;
    const place = `${this.#builder.unit} ${number} of ${source}`;
    if (wasHeld && cells.length < width && cells.filter(isFilled).length === 1) {
      this.#skip(number);
      return;
    }
    const isShort = cells.length < width && this.#written.slice(cells.length).some((name) => name !== '');
    if (isShort || cells.slice(width).some(isFilled)) {
      const cure = isShort
        ? 'Mark each missing cell, as with NA.'
        : 'A cell that holds the delimiter needs quotes.';
      throw new InputError(
        `${place} has ${cellsText(cells.length)}, but the ${this.#layout.names ? 'header' : 'first row'} has ${width}. ${cure}`,
      );
    }
    for (const at of this.#unused) if (isFilled(cells[at])) this.#unused.delete(at);
    this.#builder.addRow(cells, number);
  }

  #skip(number: number): void {
    if (this.#notes.length < HEAD.leastLines)
      this.#notes.push(
        `Skipped ${this.#builder.unit.toLowerCase()} ${number}, which is a remark or a summary.`,
      );
  }

  close(points: PointTrust = 'always'): Frame {
    if (this.#head) this.#begin(this.#head);
    for (const { cells, number } of this.#held) if (cells.some(isFilled)) this.#skip(number);
    const { units = [] } = this.#layout;
    const { names } = this.#builder;
    return this.#builder.close(
      {
        notes: this.#notes,
        units: new Map(units.flatMap((unit, at) => (unit && names[at] ? [[names[at], unit]] : []))),
      },
      { points, isKept: (at) => !this.#unused.has(at) },
    );
  }
}
