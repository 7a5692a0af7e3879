import * as t from 'io-ts';
import { DEFAULT_SEED, Random } from '../random/random.js';
import { names, numberThat, satisfying, text, trueOrFalse, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { InputError } from '../validation/input-error.js';
import type { Frame } from './frame.js';
import type { Problem } from './problem.js';
import { chooseRoles, completeRows } from './roles.js';
import { rowRange, rowsIn } from './row-range.js';
import { frameOf, type Table } from './table.js';

const problemOptions = t.partial({
  /** The column to explain. The last by default. */
  target: text,
  /** The columns to explain it by. All others by default. */
  inputs: names,
  exclude: names,
  /** The rows to learn from. By default, all that are not test rows. */
  train: rowRange,
  /** A column of row weights. A row of weight 0 counts nowhere. */
  weights: text,
  /** A column with each row's standard error, which weighs the row by its inverse square. */
  sigma: text,
});

export const splitOptions = t.partial({
  ...problemOptions.props,
  test: rowRange,
  /** Test rows in a table of their own, with columns matched by name. */
  testTable: satisfying<Table>('a table', (value) => typeof value === 'object' && value !== null),
  /** The share of the training rows to set aside for the test, drawn with the seed. */
  testFraction: numberThat('a number above 0 and below 1', (value) => value > 0 && value < 1),
  /** Puts all rows in a random order, drawn with the seed, before the ranges apply. */
  shuffle: trueOrFalse,
  seed: wholeNumber(0),
});

export type ProblemOptions = t.OutputOf<typeof problemOptions>;
export type SplitOptions = t.OutputOf<typeof splitOptions>;

export interface Split {
  readonly train: Problem;
  readonly test?: Problem;
  /** The training and test rows that were left out for a missing cell. */
  readonly leftOut: number;
}

/** The training rows, and then the test rows if there are any. */
function chooseRows(
  frame: Frame,
  { train, test, testFraction, seed = DEFAULT_SEED }: t.TypeOf<typeof splitOptions>,
): Uint32Array[] {
  const rows = rowsIn(frame, train);
  if (test)
    return [train ? rows : rows.filter((row) => row < test[0] || row >= test[1]), rowsIn(frame, test)];
  if (testFraction === undefined) return [rows];
  const drawn = Uint32Array.from(new Random(seed).shuffled(rows));
  const count = Math.max(1, Math.round(testFraction * rows.length));
  return [drawn.subarray(count).sort(), drawn.subarray(0, count).sort()];
}

/** `split`, for options that are decoded already. */
export function splitDecoded(table: Table, options: t.TypeOf<typeof splitOptions>): Split {
  const { test: testRange, testTable, testFraction } = options;
  if ([testRange, testTable, testFraction].filter((way) => way !== undefined).length > 1) {
    throw new InputError('Give the test rows in one way only: as a range, a second table or a fraction.');
  }
  const frame = frameOf(table);
  const roles = chooseRoles(frame, options);
  const order = options.shuffle && new Random(options.seed ?? DEFAULT_SEED).permutation(frame.rows);
  const [trainRows, heldOut] = chooseRows(frame, options).map((rows) =>
    order ? rows.map((row) => order[row]) : rows,
  );
  if (trainRows.length === 0) throw new InputError('The test takes every row, and leaves none to train on.');
  const { problem: train, leftOut } = completeRows(frame, roles, trainRows);

  const testFrame = testTable ? frameOf(testTable, 'the test table') : frame;
  const testRows = testTable ? rowsIn(testFrame) : heldOut;
  if (!testRows) return { train, leftOut };
  const test = completeRows(testFrame, roles, testRows);
  return { train, test: test.problem, leftOut: leftOut + test.leftOut };
}

/** Divides a table into training and test rows. Rows with a missing cell are left out and counted. */
export const split = (table: Table, options: SplitOptions = {}): Split =>
  splitDecoded(table, decode(splitOptions, options, 'the options'));

/** The rows of a table that a search can learn from. */
export const problem = (table: Table, options: ProblemOptions = {}): Problem =>
  splitDecoded(table, decode(problemOptions, options, 'the options')).train;
