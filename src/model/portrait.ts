import type { Column, Problem } from '../data/problem.js';
import { narrowed } from '../data/problem.js';
import type { Rows, Split } from '../data/split.js';
import { vocabulary } from '../encoding/vocabulary.js';
import { squaredError } from '../evaluation/losses.js';
import { Random } from '../random/random.js';
import { evidenceOf, rangeOf, spreadRows } from './evidence.js';
import { exportFormula } from './export/export-formula.js';
import type { Importance } from './influence.js';
import { Model } from './model.js';
import { rowsFor } from './rows.js';
import { inputsOf, predictions, type Score, scoreOn } from './score.js';

const MOST = { points: 700, curves: 9, importances: 12 };
const CURVE_POINTS = 60;

export interface Point {
  readonly observed: number;
  readonly predicted: number;
  readonly part: 'train' | 'test';
}

/** The prediction as one input sweeps its range, while the others stay at their medians. */
export interface Curve {
  readonly name: string;
  /** Whether the input is only ever 0 or 1. */
  readonly isSwitch: boolean;
  readonly points: readonly { value: number; prediction: number; lower?: number; upper?: number }[];
}

/** All that a page shows of one model, as plain data of a size that does not grow with the table. */
export interface Portrait {
  readonly target: string;
  readonly formula: string;
  readonly latex: string;
  readonly size: number;
  readonly train: Score;
  readonly test?: Score;
  readonly points: readonly Point[];
  readonly importance: readonly Importance[];
  readonly curves: readonly Curve[];
}

const someRowsOf = (problem: Problem) =>
  narrowed(problem, spreadRows(problem.rows, MOST.points, new Random(0)));
const medianOf = (values: Float64Array) => values.toSorted()[values.length >> 1];

function pointsOf({ tree }: Model, problem: Problem, part: Point['part']): Point[] {
  const points = Array.from(predictions(tree, problem), (predicted, row) => ({
    observed: problem.target.values[row],
    predicted,
    part,
  }));
  return points.filter(({ predicted }) => Number.isFinite(predicted));
}

function curveOf(model: Model, swept: Column, { inputs, weights, isNoiseKnown }: Problem): Curve {
  const { min, max } = rangeOf(swept);
  const isSwitch = swept.source !== undefined && swept.source.kind !== 'lag';
  const count = isSwitch ? 2 : CURVE_POINTS;
  const values = Float64Array.from({ length: count }, (_, at) =>
    isSwitch ? at : min + ((max - min) * at) / (count - 1),
  );
  const table = Object.fromEntries(
    inputs.map((input) => [
      input.name,
      input.name === swept.name ? values : values.map(() => 0).fill(medianOf(input.values)),
    ]),
  );
  const weight = weights && medianOf(weights);
  const noise =
    weight === undefined ? {} : isNoiseKnown ? { sigma: 1 / Math.sqrt(weight) } : { weights: weight };
  const hasIntervals = model.evidence?.uncertainty?.noise !== undefined;
  const { prediction, lower, upper } = hasIntervals
    ? model.predictionIntervals(table, noise)
    : { prediction: model.predict(table), lower: undefined, upper: undefined };
  const points = Array.from(values, (value, at) => ({
    value,
    prediction: prediction[at],
    lower: lower?.[at],
    upper: upper?.[at],
  }));
  return { name: swept.name, isSwitch, points };
}

/** A model without evidence is taken to be fitted to the squared error. */
export function portraitOf(model: Model, split: Split): Portrait {
  const { tree, target, formula, size, length } = model;
  const { train, test } = rowsFor(split, tree) as Rows;
  const used = inputsOf(tree);
  const { inputs, ...rest } = train;
  const own = { ...rest, inputs: inputs.filter(({ name }) => used.includes(name)) };
  const sample = someRowsOf(own);
  // It reads indicators as the numbers that they are here, and not from text.
  const numeric = new Model(
    { ...tree, vocabulary: vocabulary(tree.vocabulary.variables, tree.vocabulary.functions) },
    target,
    length,
    model.evidence ?? evidenceOf(tree, train, squaredError),
  );
  const table = Object.fromEntries(sample.inputs.map(({ name, values }) => [name, values]));
  const importance = used.length > 0 ? numeric.importance(table).slice(0, MOST.importances) : [];
  return {
    ...{ target, formula, size, importance },
    latex: exportFormula(model, 'latex'),
    train: scoreOn(tree, train),
    test: test && scoreOn(tree, test, { heldOut: true }),
    points: [...pointsOf(model, sample, 'train'), ...(test ? pointsOf(model, someRowsOf(test), 'test') : [])],
    curves: importance
      .slice(0, MOST.curves)
      .map(({ name }) => curveOf(numeric, own.inputs.find((input) => input.name === name) as Column, sample)),
  };
}
