import {
  apply,
  constant,
  edited,
  isTunable,
  parse,
  positions,
  primitives,
  scalarOutputs,
  variable,
  vocabulary,
} from 'cistron';
import { arbitraryTree } from 'cistron/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evaluatorFor } from '../../dist/evaluation/evaluator.js';
import { squaredError } from '../../dist/evaluation/losses.js';
import { normalEquations } from '../../dist/evaluation/normal-equations.js';
import { columnsOf, sampledProblem } from './fixtures/sampled-problem.js';
import { fusedMultiplyAdd } from './fixtures/ternary.js';

const xy = vocabulary(['x', 'y'], [fusedMultiplyAdd]);
const TOLERANCE = { 32: 1e-3, 64: 1e-6 };
const noisy = (x, y, random) => 3 * x - y + random.normal();
const dot = (a, b) => a.reduce((sum, value, row) => sum + value * b[row], 0);

function centralDifference(tree, at, problem, step = 1e-6) {
  const [above, below] = [step, -step].map((change) =>
    scalarOutputs(
      edited(tree, (_, values) => values.set([values[at] + change], at)),
      columnsOf(problem),
      problem.rows,
    ),
  );
  return above.map((value, row) => (value - below[row]) / (2 * step));
}

/** The residual is among the columns, so a derivative with the wrong sign changes its product with it. */
function expectNormalEquations(tree, problem, precision, scaled, parameters = positions(tree, isTunable)) {
  const evaluator = evaluatorFor(problem, precision);
  const { all, mean, unit } = evaluator.data;
  const score = evaluator.score(tree, { loss: squaredError, scaled });
  const { size, matrix } = normalEquations(evaluator, tree, score, {
    criterion: { loss: squaredError, scaled },
    parameters,
    rows: all,
  });

  const { shift, slope, intercept } = score;
  const centred = scalarOutputs(tree, columnsOf(problem), problem.rows).map(
    (value) => slope * (value - shift),
  );
  const weights = problem.weights ?? centred.map(() => 1);
  const meanWeight = weights.reduce((sum, weight) => sum + weight) / problem.rows;
  const columns = [
    ...(scaled ? [centred.map(() => 1), centred] : []),
    ...parameters.map((at) => centralDifference(tree, at, problem).map((value) => slope * value)),
    problem.target.values.map((value, row) => (value - mean) / unit - centred[row] - intercept),
  ].map((column) => column.map((value, row) => value * Math.sqrt(weights[row] / meanWeight)));

  expect(size).toBe(columns.length);
  // A difference quotient is noise where the derivative is tiny beside the value.
  const noise = 1e-2 * Math.abs(slope) * Math.sqrt(problem.rows) * (1 + Math.abs(shift));
  const norms = columns.map((column) => Math.sqrt(dot(column, column)) + noise);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const gap = Math.abs(matrix[i * size + j] - dot(columns[i], columns[j]));
      expect(gap, `columns ${i} and ${j}`).toBeLessThanOrEqual(TOLERANCE[precision] * norms[i] * norms[j]);
    }
  }
}

describe.each([32, 64])('in %i bits', (precision) => {
  const problem = sampledProblem(70, noisy, { range: [0.2, 0.9], weighted: true });
  const operands = (factor) => [
    (name) => variable(xy, name, factor),
    (name) => parse(`${factor} * ${name} + 0.01`, xy),
    (name) => constant(xy, name === 'x' ? 0.6 * factor : 0.4 * factor),
  ];

  test.each(xy.functions)('$name has the derivatives of finite differences', (primitive) => {
    let checked = 0;
    for (const factors of [
      [0.9, 1.1],
      [-0.8, 0.7],
      [1.05, -1.3],
      [-0.7, -0.9],
      [7, 2.3],
      [-7, 2.3],
    ]) {
      const [firsts, seconds] = factors.map(operands);
      for (const first of firsts) {
        for (const second of primitive.arity === 1 ? seconds.slice(0, 1) : seconds) {
          const tree = apply(primitive, ...[first('x'), second('y'), first('y')].slice(0, primitive.arity));
          if (!scalarOutputs(tree, columnsOf(problem), problem.rows).every(Number.isFinite)) continue;
          expectNormalEquations(tree, problem, precision, false);
          checked++;
        }
      }
    }
    expect(checked).toBeGreaterThanOrEqual(6);
  });

  test.each([1, 2, 31, 33, 513])('the chain rule holds for any subset of leaves on %i rows', async (rows) => {
    const { add, sub, mul, aq, sin, tanh, atan, square } = primitives;
    const trees = arbitraryTree({
      vocabulary: xy,
      functions: [add, sub, mul, aq, sin, tanh, atan, square, fusedMultiplyAdd],
      limits: { maxLength: 25, maxDepth: 5 },
      values: fc.integer({ min: -12, max: 12 }).map((eighths) => eighths / 8),
    });
    const problems = [false, true].map((weighted) =>
      sampledProblem(rows, noisy, { range: [-1, 1], weighted }),
    );
    await fc.assert(
      fc.property(trees, fc.nat(1), fc.boolean(), fc.nat(), (tree, which, scaled, mask) => {
        const parameters = positions(tree, (node, at) => isTunable(node) && (mask >> at) % 2 === 0);
        expectNormalEquations(tree, problems[which], precision, scaled, parameters);
      }),
      { numRuns: 40 },
    );
  });

  test.each([
    'sqrt(2 * x)',
    'sqrtabs(2 * x)',
    'cbrt(2 * x)',
    '(2 * x)^0.5',
    'powabs(2 * x, 1.5)',
    'abs(2 * x)',
  ])('a row where x is 0 does not spoil the derivatives of %s', (formula) => {
    const throughZero = sampledProblem(40, noisy);
    throughZero.inputs[0].values[7] = 0;
    expectNormalEquations(parse(formula, xy), throughZero, precision, true);
  });
});
