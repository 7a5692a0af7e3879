import { InputError, shown } from '../validation/input-error.js';

// `Number` alone would also read "", "0x1f" and "Infinity".
const DECIMAL = /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$/i;
const MISSING = new Set(['', 'na', 'nan', 'null', '#n/a', '?']);

/** A cell's number: NaN if it is missing, and undefined if it holds anything else, infinity included. */
export function numberIn(cell: unknown): number | undefined {
  if (cell === null || cell === undefined) return Number.NaN;
  if (typeof cell === 'string' && !DECIMAL.test(cell)) {
    return MISSING.has(cell.trim().toLowerCase()) ? Number.NaN : undefined;
  }
  if (typeof cell !== 'string' && typeof cell !== 'number' && typeof cell !== 'bigint') return undefined;
  const value = Number(cell);
  return Math.abs(value) === Number.POSITIVE_INFINITY ? undefined : value;
}

export const strayCell = (cell: unknown, column: string, place: string): InputError =>
  new InputError(
    `${place}, column ${shown(column)}: ${shown(cell)} is not a finite number. ` +
      'Correct the cell, empty it, or leave the column out.',
  );
