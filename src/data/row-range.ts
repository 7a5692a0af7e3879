import * as t from 'io-ts';
import { wholeNumber } from '../validation/codecs.js';
import { InputError } from '../validation/input-error.js';

/** Rows counted from 0, the end excluded. */
export type RowRange = readonly [start: number, end: number];

const isRowRange = (value: unknown): value is RowRange =>
  Array.isArray(value) && value.length === 2 && value.every(wholeNumber(0).is) && value[0] < value[1];

/** Reads `[0, 100]` or `'0:100'`. */
export const rowRange = new t.Type<RowRange, RowRange | `${number}:${number}`>(
  'a range of rows such as "0:100", with its start below its end',
  isRowRange,
  (value, context) => {
    const range = typeof value === 'string' ? /^(\d+):(\d+)$/.exec(value)?.slice(1).map(Number) : value;
    return isRowRange(range) ? t.success(range) : t.failure(value, context);
  },
  t.identity,
);

/** The rows at the places in a range, or all of them. */
export function rowsIn(
  rows: Uint32Array,
  source: string,
  [start, end]: RowRange = [0, rows.length],
): Uint32Array {
  if (end > rows.length)
    throw new InputError(`The range ${start}:${end} runs past the ${rows.length} rows of ${source}.`);
  return rows.subarray(start, end);
}
