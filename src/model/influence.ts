import * as t from 'io-ts';
import type { Frame } from '../data/frame.js';
import { counting } from '../data/gaps.js';
import { type Column, rowsOf } from '../data/problem.js';
import type { Tree } from '../encoding/tree.js';
import { meanOver, spreadOf } from '../evaluation/statistics.js';
import { DEFAULT_SEED, Random } from '../random/random.js';
import { wholeNumber } from '../validation/codecs.js';
import { InputError } from '../validation/input-error.js';
import { rangeOf, spreadRows } from './evidence.js';
import { columnsIn, inputsFrom, predicted } from './rows.js';
import { type Inputs, predictions } from './score.js';

const IMPORTANCE_DRAWS = 20_000;
const DEPENDENCE_ROWS = 2000;

export const importanceOptions = t.partial({ seed: wholeNumber(0) });
export const dependenceOptions = t.partial({
  /** How many values to try, evenly spaced over the column's range. 20 by default. */
  points: wholeNumber(2, 1000),
  seed: wholeNumber(0),
});

export type ImportanceOptions = t.TypeOf<typeof importanceOptions>;
export type DependenceOptions = t.TypeOf<typeof dependenceOptions>;

export interface Importance {
  readonly name: string;
  /** The share of the predictions' variance that involves this input, if the inputs are independent. */
  readonly importance: number;
}

export interface Dependence {
  readonly value: number;
  /** The mean prediction. NaN if the formula is undefined on a row at this value. */
  readonly prediction: number;
}

/** The inputs on those rows where the formula has a value. */
function definedRows(tree: Tree, frame: Frame): Inputs {
  const data = inputsFrom(frame, tree);
  const values = predicted(tree, data);
  const rows = counting(frame.rows).filter((row) => Number.isFinite(values[row]));
  if (rows.length === 0) throw new InputError(`The formula has a value on no row of ${frame.source}.`);
  return onRows(data, rows);
}

const onRows = ({ inputs }: Inputs, rows: Uint32Array): Inputs => ({
  inputs: inputs.map((column) => rowsOf(column, rows)),
  rows: rows.length,
});

const replacing = ({ inputs, rows }: Inputs, column: Column): Inputs => ({
  inputs: inputs.map((input) => (input.name === column.name ? column : input)),
  rows,
});

/** Sobol's total index, by Jansen's estimator: half the mean square change when one input is drawn afresh. */
export function importances(
  tree: Tree,
  frame: Frame,
  { seed = DEFAULT_SEED }: ImportanceOptions,
): Importance[] {
  const data = definedRows(tree, frame);
  const random = new Random(seed);
  const draw = () =>
    onRows(
      data,
      Uint32Array.from({ length: IMPORTANCE_DRAWS }, () => random.below(data.rows)),
    );
  const base = draw();
  const before = predictions(tree, base);
  const { deviation } = spreadOf(before);
  return draw()
    .inputs.map((column) => {
      const changes = predictions(tree, replacing(base, column))
        .map((after, row) => (after - before[row]) / (deviation || 1))
        .filter(Number.isFinite);
      return { name: column.name, importance: meanOver(changes.length, (row) => changes[row] ** 2) / 2 };
    })
    .sort((a, b) => b.importance - a.importance);
}

export function partialDependence(
  tree: Tree,
  frame: Frame,
  name: string,
  { points = 20, seed = DEFAULT_SEED }: DependenceOptions,
): Dependence[] {
  const { min, max } = rangeOf(columnsIn(frame, tree, [name])[0]);
  if (min > max) throw new InputError(`Column "${name}" of ${frame.source} is empty.`);
  const data = definedRows(tree, frame);
  const sample = onRows(data, spreadRows(data.rows, DEPENDENCE_ROWS, new Random(seed)));
  return Array.from({ length: points }, (_, at) => {
    const value = at === points - 1 ? max : min + ((max - min) * at) / (points - 1);
    const values = predictions(
      tree,
      replacing(sample, { name, values: new Float64Array(sample.rows).fill(value) }),
    );
    return { value, prediction: meanOver(values.length, (row) => values[row]) };
  });
}
