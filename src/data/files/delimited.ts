import Papa from 'papaparse';
import { InputError } from '../../validation/input-error.js';
import type { Frame } from '../frame.js';
import { LIMITS, pastLimit } from '../limits.js';
import type { Reading } from './frame-builder.js';
import { COMMENT, isFilled, isNumber } from './line.js';
import { Sheet } from './sheet.js';

export interface DelimitedReading extends Reading {
  readonly delimiter?: string;
  readonly header?: number;
  readonly everyRow?: boolean;
}

const DELIMITERS = [',', '\t', ';', '|', ' '];
/** The delimiter is chosen on the last few lines of this much text, which are past any title. */
const SAMPLE = { characters: 2 ** 16, lines: 12, parts: 2000 };

/** The rows of the text up to its last line end. A space stands for any run of spaces and tabs. */
function parsed(text: string, delimiter: string) {
  const isSpace = delimiter === ' ';
  // Only this class tells where the last whole row ends. Papa does not promise it, so its minor version is pinned.
  const { data, errors, meta }: Papa.ParseResult<string[]> = new Papa.Parser({
    delimiter,
    newline: '\n',
  }).parse(isSpace ? text.replaceAll('\t', ' ') : text, 0, true);
  const rows = isSpace
    ? data.map((cells) => cells.filter((cell, at) => cell !== '' && (at > 0 || cell !== '#')))
    : data;
  return { rows, faultyRow: errors[0]?.row, end: meta.cursor, raw: data };
}

/** The one that cuts the lines most evenly, and into the most numbers. Counting cells alone would take `1,5;2,5` for three. */
function delimiterOf(text: string): string {
  const merits = DELIMITERS.map((delimiter) => {
    const all = parsed(text, delimiter).raw.filter(
      (cells) => cells.some(isFilled) && !COMMENT.test(cells[0]),
    );
    const rows = all
      .slice(Math.max(all.length - SAMPLE.lines, Math.min(all.length - 1, 1)))
      .map((cells) => (delimiter === ' ' ? cells.filter(isFilled) : cells));
    const widths = rows.map(({ length }) => length).sort((a, b) => a - b);
    const width = widths[widths.length >> 1];
    if (!(width > 1)) return -1;
    const cells = rows.flatMap((row) => row.slice(0, SAMPLE.parts)).filter(isFilled);
    const foreign = cells.filter(
      (cell) => /[\t;]/.test(cell) || (delimiter === ' ' && /[,|]$|,.*,/.test(cell) && !isNumber(cell)),
    );
    const share = (some: readonly unknown[], of: readonly unknown[]) => some.length / of.length;
    const evenness = share(
      all.filter((row) => (delimiter === ' ' ? row.filter(isFilled) : row).length === width),
      all,
    );
    // Words hold spaces far more often than tables are cut by them.
    return (
      evenness + share(cells.filter(isNumber), cells) - share(foreign, cells) - (delimiter === ' ' ? 0.6 : 0)
    );
  });
  return DELIMITERS[merits.indexOf(Math.max(...merits))];
}

/** Two stray quotes, such as marks for inches, make one cell of all the rows between them. */
const swallowsRows = (cells: readonly string[], delimiter: string): boolean =>
  cells.some((cell) => {
    if (delimiter === ' ' || !cell.includes('\n')) return false;
    const parts = cell.replaceAll('\n', delimiter).split(delimiter);
    return (
      parts.length > cells.length &&
      parts.filter(isNumber).length >= Math.max(1, cells.filter(isNumber).length)
    );
  });

/** Reads delimited text piece by piece, so that only one piece's cells exist as strings at a time. */
export class DelimitedReader {
  readonly #sheet: Sheet;
  #delimiter: string | undefined;
  #rest = '';
  #endedInReturn = false;
  #line = 1;

  constructor(readonly reading: DelimitedReading) {
    this.#sheet = new Sheet(reading, 'Line');
    this.#delimiter = reading.delimiter;
  }

  add(piece: string): void {
    const { source } = this.reading;
    if (piece.includes('\0') && /\0.{0,40}\0.{0,40}\0/s.test(piece))
      throw new InputError(
        `Cannot read ${source}: it is not text. Save it as CSV, xlsx, Parquet or JSON, or name its "encoding".`,
      );
    const text = this.#endedInReturn ? piece.replace(/^\n/, '') : piece;
    this.#endedInReturn = piece.endsWith('\r');
    this.#rest += text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
    const hasSample = () =>
      this.#rest.length >= SAMPLE.characters && this.#rest.split('\n', SAMPLE.lines).length === SAMPLE.lines;
    if (/[\r\n]/.test(text) && (this.#delimiter || hasSample())) this.#parse();
    if (this.#rest.length <= LIMITS.rowCharacters) return;
    this.#parse();
    if (this.#rest.length <= LIMITS.rowCharacters) return;
    throw this.#rest.includes('\n')
      ? this.#unmatched()
      : pastLimit(`line ${this.#line} of ${source}`, `${LIMITS.rowCharacters} characters`);
  }

  #unmatched(): InputError {
    return new InputError(`Line ${this.#line} of ${this.reading.source} has an unmatched quote.`);
  }

  #parse(): void {
    const text = this.#rest;
    this.#delimiter ??= delimiterOf(text);
    const { rows, raw, faultyRow, end } = parsed(text, this.#delimiter);
    const isQuoted = text.includes('"');
    for (let at = 0; at < rows.length; at++) {
      if (at === faultyRow || (isQuoted && swallowsRows(rows[at], this.#delimiter))) throw this.#unmatched();
      // Cut by spaces, a comment's mark would be a cell of its own.
      const isMarked = rows !== raw && raw[at][0] === '#';
      this.#sheet.add(isMarked ? [`# ${rows[at][0] ?? ''}`, ...rows[at].slice(1)] : rows[at], this.#line++);
      if (isQuoted)
        for (const cell of rows[at]) if (cell.includes('\n')) this.#line += cell.split('\n').length - 1;
    }
    this.#rest = text.slice(end);
  }

  close(): Frame {
    // DOS ends a file with Ctrl-Z.
    this.#rest = `${this.#rest.replace('\x1a', '')}\n`;
    this.#parse();
    if (this.#rest !== '') throw this.#unmatched();
    return this.#sheet.close(
      this.#delimiter === ',' ? 'always' : this.#delimiter === ';' ? 'never' : 'alone',
    );
  }
}
