import type { Tree } from '../encoding/tree.js';
import { memoised } from '../math/memoised.js';
import { add, div, less, mul, neg, sqrt, sub, where } from '../math/term.js';
import { adjoints, derivativeCells, writeDerivatives } from './backward.js';
import { differenceCells, writeDifferences } from './differences.js';
import type { Evaluator, Score } from './evaluator.js';
import { centring, copy, VALUE_CELLS, writeValues } from './forward.js';
import { gramCells, gramSums, readGram, writeGram } from './gram.js';
import { type Criterion, closestResidual, type Loss, squaredError } from './losses.js';
import { mapping } from './machine/routine.js';
import type { Rows } from './training-data.js';

/**
 * The least-squares problem of a tree near its present constants: the lower triangle of AᵀA, row
 * by row. A's columns are the derivatives by the offset and the scale (if the tree is scaled), the
 * derivatives by the parameters, and last the residual. The next call overwrites the matrix.
 */
export interface NormalEquations {
  readonly size: number;
  /** How many of the first columns belong to the scaling. */
  readonly linear: number;
  readonly matrix: Float64Array;
}

const subtracting = mapping(3, (target, first, second) => sub(sub(target, first), second));
const predicting = mapping(4, (value, shift, slope, intercept) =>
  add(mul(sub(value, shift), slope), intercept),
);

/** Any other loss is a sum of parabolas near the present predictions, and so a weighted squared error. */
const asSquares = memoised(({ slope, curvature }: Loss) => ({
  rootWeight: mapping(5, (prediction, target, unit, closest, rootWeight) =>
    mul(mul(sqrt(mul(curvature(prediction, target, unit, closest), 0.5)), unit), rootWeight),
  ),
  residual: mapping(5, (prediction, target, unit, closest, rootWeight) => {
    const bend = curvature(prediction, target, unit, closest);
    return where(
      less(0, bend),
      mul(div(neg(slope(prediction, target, unit)), sqrt(mul(bend, 2))), rootWeight),
      0,
    );
  }),
}));

const SPARE_CELLS = 32;
const SPARE_SLOTS = 4;

let matrix = new Float64Array(0);

export interface Linearisation {
  readonly criterion: Criterion;
  /** The positions of leaves, in rising order. */
  readonly parameters: readonly number[];
  readonly rows: Rows;
  readonly numeric?: boolean;
  /** Whether the evaluator's last pass recorded this tree on these rows. */
  readonly isRecorded?: boolean;
  /** See `closestResidual`, which is the default. */
  readonly closest?: number;
}

/** `score` is the tree's on the same rows. */
export function normalEquations(
  evaluator: Evaluator,
  tree: Tree,
  { error, shift, slope, intercept }: Score,
  { criterion: { loss, scaled }, parameters, rows, numeric, closest, isRecorded }: Linearisation,
): NormalEquations {
  const { program, data, output } = evaluator;
  const { length } = tree.nodes;
  const linear = scaled ? 2 : 0;
  const size = linear + parameters.length + 1;
  const backward = numeric
    ? differenceCells(length) * parameters.length
    : derivativeCells(tree.vocabulary) * length;
  program.clear(
    VALUE_CELLS * length + backward + gramCells(size) + SPARE_CELLS,
    2 * length + SPARE_SLOTS,
    gramSums(size),
  );
  const spare = (index: number) => program.slot(2 * length + index);
  const residual = spare(0);
  let { rootWeights } = data;

  if (!isRecorded) writeValues(program, tree, data, output, 'keepAll');
  if (loss !== squaredError) {
    program
      .operand(output)
      .constant(shift)
      .constant(slope * data.unit)
      .constant(intercept * data.unit + data.mean);
    const prediction = program.map(predicting, residual);
    const row = () =>
      program
        .operand(prediction)
        .operand(data.target)
        .constant(data.unit)
        .constant(closest ?? closestResidual(error, data.unit))
        .operand(data.rootWeights);
    rootWeights = row().map(asSquares(loss).rootWeight, spare(1));
    row().map(asSquares(loss).residual, residual);
  }
  const seed = program.operand(rootWeights, slope).map(copy, spare(2));
  const centred = program.operand(output).constant(shift).operand(seed).map(centring, spare(3));
  if (loss === squaredError) {
    program
      .operand(data.standardTarget)
      .operand(centred)
      .operand(rootWeights, intercept)
      .map(subtracting, residual);
  }
  if (numeric) writeDifferences(evaluator, tree, parameters, seed, length);
  else writeDerivatives(program, tree, data, parameters, seed, length);

  const columns = scaled ? [rootWeights, centred] : [];
  const weights = scaled ? [1, 1] : [];
  for (const at of parameters) {
    columns.push(adjoints.places[at]);
    weights.push(adjoints.weights[at]);
  }
  columns.push(residual);
  weights.push(1);
  writeGram(program, columns);
  program.run(program.start, rows.from, rows.to);

  if (matrix.length < size * size) matrix = new Float64Array(2 * size * size);
  readGram(program, weights, matrix);
  return { size, linear, matrix };
}
