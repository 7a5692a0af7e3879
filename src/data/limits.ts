import { InputError } from '../validation/input-error.js';

export const LIMITS = {
  columns: 50_000,
  cells: 200_000_000,
  /** In one row of a text file. */
  rowCharacters: 2 ** 24,
  /** Of a JSON document, or of a workbook once it is unzipped: both are parsed in one piece. */
  documentBytes: 500e6,
  /** A gzip file may expand to `bytes`, but past `freeBytes` only by `ratio`, which no real table reaches. */
  gzip: { bytes: 4e9, freeBytes: 100e6, ratio: 300 },
};

export const pastLimit = (source: string, what: string): InputError =>
  new InputError(`There is too much in ${source}: the limit is ${what}. Use a part of it.`);

export function assertSize(source: string, rows: number, columns: number): void {
  if (columns > LIMITS.columns) throw pastLimit(source, `${LIMITS.columns} columns`);
  if (rows * columns > LIMITS.cells) throw pastLimit(source, `${LIMITS.cells / 1e6} million cells`);
}
