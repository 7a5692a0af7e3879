import * as t from 'io-ts';
import { columnOf } from '../encoding/vocabulary.js';
import { DEFAULT_SEED, Random } from '../random/random.js';
import {
  names,
  oneOf,
  properFraction,
  satisfying,
  text,
  trueOrFalse,
  wholeNumber,
} from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { FieldError } from '../validation/field-error.js';
import { InputError } from '../validation/input-error.js';
import { blocksOf } from './blocks.js';
import { type Frame, notesOn } from './frame.js';
import { completeIn, counting, forSearch, gappyIn, type Portion } from './gaps.js';
import { lagsField, lagsOf } from './lags.js';
import { portionOf, rowsWithTarget } from './portion.js';
import { type Problem, picked } from './problem.js';
import { type ColumnLeftOut, chooseInputs, chooseParts, type Parts } from './roles.js';
import { rowRange, rowsIn } from './row-range.js';
import { frameOf, type Table } from './table.js';
import { indicatorsOf } from './variables.js';

const problemOptions = t.partial({
  /** The column to explain. The last by default. */
  target: text,
  /** The columns to explain it by. All usable ones by default. */
  inputs: names,
  exclude: names,
  /** The rows to learn from. By default, all that are not test rows. */
  train: rowRange,
  /** A column of row weights. A row of weight 0 counts nowhere. */
  weights: text,
  /** A column with each row's standard error, which weighs the row by its inverse square. */
  sigma: text,
  /** A column of dates or numbers that orders the rows. Tests and validation then use later rows. */
  time: text,
  /** Whether 01/02/2024 starts with the day or the month, if no other date shows it. */
  dateOrder: oneOf(['dmy', 'mdy']),
  /** A column of batches or replicates, each of which stays on one side of every split. */
  group: text,
  /** With `time`, also offers each input as it was up to this many steps earlier, or at the listed steps. */
  lags: lagsField,
});

export const splitOptions = t.partial({
  ...problemOptions.props,
  test: rowRange,
  /** Test rows in a table of their own, with columns matched by name. */
  testTable: satisfying<Table>('a table', (value) => typeof value === 'object' && value !== null),
  /** The share of the training rows to set aside for the test, drawn with the seed. */
  testFraction: properFraction,
  /** Puts all rows in a random order, drawn with the seed, before the ranges apply. */
  shuffle: trueOrFalse,
  seed: wholeNumber(0),
});

export type ProblemOptions = t.OutputOf<typeof problemOptions>;
export type SplitOptions = t.OutputOf<typeof splitOptions>;

type Settings = t.TypeOf<typeof splitOptions>;

export interface Rows {
  readonly train: Problem;
  readonly test?: Problem;
  /** The training and test rows that were left out for a missing cell. */
  readonly leftOut: number;
}

/** What was read. */
export interface DataSummary {
  readonly source: string;
  readonly rows: number;
  readonly target: string;
  readonly inputs: readonly string[];
  readonly columnsLeftOut: readonly ColumnLeftOut[];
  /** Those that lack any cell in use. A formula loses only the ones that lack a cell of its own. */
  readonly incompleteRows: number;
}

interface Portions {
  readonly training: Portion;
  readonly testing?: Portion;
  /** The rows of both, and those that lack a time or a group. */
  readonly taken: number;
}

/** The rows that a search learns from and is tested on. */
export interface Split extends Rows {
  /** Present if inputs have gaps: also the rows that lack some. */
  readonly portions?: Portions;
  readonly data?: DataSummary;
  /** What was skipped, left out or taken for missing, in sentences. */
  readonly notes?: readonly string[];
}

const beside = (taken: number, train: Problem, test?: Problem): Rows => ({
  train,
  ...(test && { test }),
  leftOut: taken - train.rows - (test?.rows ?? 0),
});

/** Every row of a split that is complete in the named inputs, if any training row is. */
export function rowsWith(split: Split, inputs: readonly string[]): Rows | undefined {
  if (!split.portions) return split;
  const { training, testing, taken } = split.portions;
  const train = completeIn(training, inputs);
  return train && beside(taken, train, testing && completeIn(testing, inputs));
}

/** The rows that have a time and a group, in the order in which ranges count them. */
function arranged(
  frame: Frame,
  { time, group }: Parts,
  { dateOrder, shuffle, seed = DEFAULT_SEED }: Settings,
) {
  if (shuffle && time !== undefined) throw new InputError('Rows in the order of time cannot be shuffled.');
  const times = time === undefined ? undefined : frame.column(time).times(dateOrder);
  const groups = group === undefined ? times : frame.column(group).codes();
  const all = shuffle ? Uint32Array.from(new Random(seed).permutation(frame.rows)) : counting(frame.rows);
  const rows = groups ? all.filter((row) => !Number.isNaN(groups[row] + (times?.[row] ?? 0))) : all;
  if (rows.length === 0) throw new InputError(`Column "${group ?? time}" of ${frame.source} is empty.`);
  if (times) rows.sort((a, b) => times[a] - times[b] || a - b);
  return { rows, groups, isOrdered: times !== undefined };
}

/** The training rows, and then the test rows if there are any. */
function chooseRows(
  { source }: Frame,
  { rows: all, groups, isOrdered }: ReturnType<typeof arranged>,
  { train, test, testFraction, group, seed = DEFAULT_SEED }: Settings,
): Uint32Array[] {
  const rows = rowsIn(all, source, train);
  if (testFraction !== undefined) {
    const arrangement = { rows: rows.length, groups: groups && picked(groups, rows), isOrdered };
    const blocks = blocksOf(arrangement, [1 - testFraction, 1], seed);
    if (!blocks.includes(1))
      throw new InputError(
        `The rows of ${source} are all of one group or time, so none can be set aside for the test.`,
      );
    return [0, 1].map((block) => rows.filter((_, at) => blocks[at] === block));
  }
  if (!test) return [rows];
  const sides = [
    train ? rows : rows.filter((_, at) => at < test[0] || at >= test[1]),
    rowsIn(all, source, test),
  ];
  const tested = new Set(groups && group !== undefined ? picked(groups, sides[1]) : []);
  const astride = sides[0].find((row) => tested.has(groups?.[row] ?? Number.NaN));
  if (astride === undefined) return sides;
  throw new InputError(
    `The group of row ${astride} has rows in the test range too. Move the range, or give a test fraction.`,
  );
}

/** A test on training rows would flatter a search. */
export function assertApart({ train, test }: Settings): void {
  if (train && test && train[0] < test[1] && test[0] < train[1])
    throw new InputError(`The test rows ${test.join(':')} overlap the training rows ${train.join(':')}.`);
}

/** `split`, for options that are decoded already. If `groupsAreInputs`, each has an indicator, and rows on both sides. */
export function splitDecoded(table: Table, options: Settings, { groupsAreInputs = false } = {}): Split {
  const { test: testRange, testTable, testFraction } = options;
  if ([testRange, testTable, testFraction].filter((way) => way !== undefined).length > 1) {
    throw new InputError('Give the test rows in one way only: as a range, a second table or a fraction.');
  }
  const frame = frameOf(table);
  const parts = chooseParts(frame, options);
  const together = groupsAreInputs ? undefined : parts.group;
  const arrangement = arranged(frame, { ...parts, group: together }, options);
  const [trainRows, heldOut] = chooseRows(frame, arrangement, { ...options, group: together });
  if (trainRows.length === 0) throw new InputError('The test takes every row, and leaves none to train on.');
  const { usable } = rowsWithTarget(frame, parts, trainRows);
  const { inputs: plain, columnsLeftOut } = chooseInputs(frame, parts, options, usable);
  const { time, group } = parts;
  const { lags, dateOrder } = options;
  if (lags && time === undefined)
    throw new FieldError('the options', 'time', 'must name the column that orders the rows, for lags.');
  const inputs = [
    ...plain,
    ...(lags && time !== undefined ? lagsOf(frame, plain, lags, { time, group, dateOrder }) : []),
    ...(groupsAreInputs && group !== undefined ? indicatorsOf(frame, group, usable) : []),
  ];
  const training = portionOf(frame, parts, inputs, trainRows, arrangement);
  const empty = gappyIn(training).find(({ values }) => values.every(Number.isNaN));
  if (empty)
    throw new InputError(
      empty.source?.kind === 'lag'
        ? `No training row of ${frame.source} has ${empty.source.steps} unbroken steps before it. Ask for shorter lags.`
        : `Column "${empty.name}" of ${frame.source} is empty in all training rows. Leave it out.`,
    );
  const testFrame = testTable ? frameOf(testTable, 'the test table') : frame;
  const testRows = testTable ? counting(testFrame.rows) : heldOut;
  if (testRows?.length === 0) throw new InputError(`There are no rows in ${testFrame.source}.`);
  const testing = testRows && portionOf(testFrame, parts, inputs, testRows);

  const taken = training.taken + (testing?.taken ?? 0) + frame.rows - arrangement.rows.length;
  const searched = beside(taken, forSearch(training), testing && completeIn(testing));
  const hasGaps = [training, testing].some((portion) => portion && gappyIn(portion).length > 0);
  const read = [...new Set([parts.target, ...inputs.map(columnOf)])];
  return {
    ...searched,
    ...(hasGaps && { portions: { training, testing, taken } }),
    data: {
      source: frame.source,
      rows: frame.rows,
      target: parts.target,
      inputs: inputs.map(({ name }) => name),
      columnsLeftOut,
      incompleteRows: searched.leftOut + searched.train.rows - (completeIn(training)?.rows ?? 0),
    },
    notes: [
      ...columnsLeftOut.map(({ name, reason }) => `Left out the column "${name}", because ${reason}.`),
      ...[...new Set([frame, testFrame])].flatMap((each) => notesOn(each, read)),
    ],
  };
}

/** Divides a table into training and test rows. Rows with a missing cell are left out and counted. */
export const split = (table: Table, options: SplitOptions = {}): Split =>
  splitDecoded(table, decode(splitOptions, options, 'the options'));

/** The rows of a table that a search can learn from. */
export const problem = (table: Table, options: ProblemOptions = {}): Problem =>
  splitDecoded(table, decode(problemOptions, options, 'the options')).train;
