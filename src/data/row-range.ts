import * as t from 'io-ts';
import { wholeNumber } from '../validation/codecs.js';
import { InputError } from '../validation/input-error.js';
import type { Frame } from './frame.js';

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

/** The numbers of the rows in a range, or of all rows. */
export function rowsIn({ rows, source }: Frame, [start, end]: RowRange = [0, rows]): Uint32Array {
  if (end > rows) throw new InputError(`The range ${start}:${end} runs past the ${rows} rows of ${source}.`);
  return new Uint32Array(end - start).map((_, at) => start + at);
}
