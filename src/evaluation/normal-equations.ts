import type { Tree } from '../encoding/tree.js';
import { mul, sub } from '../math/term.js';
import { adjoints, derivativeCells, writeDerivatives } from './backward.js';
import type { Evaluator, Score } from './evaluator.js';
import { copy, VALUE_CELLS, writeValues } from './forward.js';
import { gramCells, gramSums, readGram, writeGram } from './gram.js';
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

const centring = mapping(3, (value, shift, factor) => mul(sub(value, shift), factor));
const subtracting = mapping(3, (target, first, second) => sub(sub(target, first), second));
const SPARE_CELLS = 16;

let matrix = new Float64Array(0);

/** `parameters` are the positions of leaves, in rising order, and `score` is the tree's on these rows. */
export function normalEquations(
  { program, data, output }: Evaluator,
  tree: Tree,
  parameters: readonly number[],
  { shift, slope, intercept }: Score,
  scaled: boolean,
  rows: Rows,
): NormalEquations {
  const { length } = tree.nodes;
  const linear = scaled ? 2 : 0;
  const size = linear + parameters.length + 1;
  const cells = (VALUE_CELLS + derivativeCells(tree.vocabulary)) * length + gramCells(size) + SPARE_CELLS;
  program.clear(cells, 2 * length + 3, gramSums(size));

  writeValues(program, tree, data, output, 'keepAll');
  const seed = program.operand(data.rootWeights, slope).map(copy, program.slot(2 * length));
  const centred = program
    .operand(output)
    .constant(shift)
    .operand(seed)
    .map(centring, program.slot(2 * length + 1));
  program.operand(data.standardTarget).operand(centred).operand(data.rootWeights, intercept);
  const residual = program.map(subtracting, program.slot(2 * length + 2));
  writeDerivatives(program, tree, data, parameters, seed, length);

  const columns = scaled ? [data.rootWeights, centred] : [];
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
