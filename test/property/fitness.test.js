import {
  balanced,
  edited,
  isTunable,
  leastSquaresLine,
  levenbergMarquardt,
  mae,
  mse,
  nmse,
  onePoint,
  outputs,
  parse,
  primitives,
  Random,
  r2,
  rmse,
  scalarOutputs,
  scores,
  subtreeCrossover,
  trees,
  vocabulary,
} from 'cistron';
import {
  arbitraryProblem,
  arbitraryTree,
  contextFor,
  isWellFormed,
  lawsFor,
  treeDomain,
} from 'cistron/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { columnsOf, sampledProblem } from './fixtures/sampled-problem.js';

const xy = vocabulary(['x', 'y']);
const noisy = (x, y, random) => x * y + Math.sin(x) + 0.3 * random.normal();
const contextOf = (problem, precision) => contextFor(trees()(problem), precision && { precision });

function scoresOf(values, { target, weights }, linearScaling) {
  const line = linearScaling ? leastSquaresLine(values, target.values, weights) : { slope: 1, intercept: 0 };
  return scores(
    values.map((value) => line.slope * value + line.intercept),
    target.values,
    weights,
  );
}
const oracle = (tree, problem, linearScaling = true) =>
  scoresOf(scalarOutputs(tree, columnsOf(problem), problem.rows), problem, linearScaling);

/** `floor` is the size below which both count as rounding. */
function expectClose(actual, expected, tolerance, floor = 0) {
  if (actual !== expected)
    expect(Math.abs(actual - expected)).toBeLessThanOrEqual(tolerance * (Math.abs(expected) + floor));
}

const timesTarget = (problem, factor) => ({
  ...problem,
  target: { name: 'target', values: problem.target.values.map((value) => value * factor) },
});

describe('the metrics', () => {
  test.each([1e-300, 1e-34, 1, 1e23, 1e300])('have their textbook values at a magnitude of %d', (unit) => {
    const column = (...values) => Float64Array.from(values, (value) => value * unit);
    const actual = scores(column(1, 2, 6), column(1, 3, 4), Float64Array.of(2, 1, 1));
    expectClose(actual.rmse, Math.sqrt(5 / 4) * unit, 1e-14);
    expectClose(actual.mae, (3 / 4) * unit, 1e-14);
    expectClose(actual.r2, 1 - 5 / 6.75, 1e-14);
    const { slope, intercept } = leastSquaresLine(column(1, 2, 4), column(5, 7, 11));
    expectClose(slope, 2, 1e-14);
    expectClose(intercept, 3 * unit, 1e-14);
  });
});

describe.each([32, 64])('objectives in %i bits', (precision) => {
  const tolerance = precision === 32 ? 1e-3 : 1e-9;

  function expectObjectives(tree, problem, linearScaling, expected = oracle(tree, problem, linearScaling)) {
    const context = contextOf(problem, precision);
    const actual = (objective) => objective({ linearScaling })(tree, context);
    const floor = 1e-2 * Math.abs(problem.target.values[0]);
    expectClose(actual(rmse), expected.rmse, tolerance, floor);
    expectClose(actual(mae), expected.mae, tolerance, floor);
    expectClose(actual(mse), expected.mse, tolerance, floor * floor);
    if (expected.nmse !== null) {
      expectClose(actual(nmse), expected.nmse, tolerance, 1e-4);
      expectClose(actual(r2), -expected.r2, tolerance, 1);
    }
  }

  test.each([1, 2, 31, 33, 513, 1500])(
    'are the metrics of any tree on %i rows, or the worst',
    async (rows) => {
      const problems = [false, true].map((weighted) =>
        sampledProblem(rows, noisy, { weighted, range: [-1, 3] }),
      );
      const anyTree = arbitraryTree({ vocabulary: xy, limits: { maxLength: 12, maxDepth: 5 } });
      await fc.assert(
        fc.property(anyTree, fc.nat(1), fc.boolean(), (tree, which, linearScaling) => {
          const problem = problems[which];
          // The kernels answer to the oracle elsewhere. Their own values keep ill-conditioned trees comparable.
          const values = outputs(tree, columnsOf(problem), rows, precision);
          if (!values.every(Number.isFinite)) {
            for (const objective of [nmse, r2, mse, rmse, mae])
              expect(objective({ linearScaling })(tree, contextOf(problem, precision))).toBe(Infinity);
            return;
          }
          // Values that differ by little more than rounding count as a constant, on purpose.
          const [low, high] = [Math.min(...values), Math.max(...values)];
          fc.pre(!linearScaling || low === high || high - low > 10 * tolerance * Math.abs(high));
          expectObjectives(tree, problem, linearScaling, scoresOf(values, problem, linearScaling));
        }),
        { numRuns: 150 },
      );
    },
  );

  const magnitudes =
    precision === 32 ? [1e-30, 1e-20, 1e-8, 1e8, 1e20, 1e30] : [1e-300, 1e-160, 1e-34, 1e23, 1e160, 1e300];
  const base = sampledProblem(513, noisy, { weighted: true });

  test.each(magnitudes)('hold for a tree whose values are near %d', (size) =>
    expectObjectives(parse(`${size} * (x * y)`, xy), base, true),
  );

  test.each(magnitudes)('hold for a target near %d', (size) => {
    const problem = timesTarget(base, size);
    expectObjectives(parse('x * y', xy), problem, true);
    for (const linearScaling of [true, false])
      expectObjectives(parse(`${size} * (x * y)`, xy), problem, linearScaling);
  });

  test.each(magnitudes)('hold for inputs and weights near %d', (size) => {
    const scaled = (values) => values.map((value) => value * size);
    const inputs = base.inputs.map(({ name, values }) => ({ name, values: scaled(values) }));
    expectObjectives(parse('x + 2 * y', xy), { ...base, inputs, weights: scaled(base.weights) }, true);
  });

  test('keep their digits in a close fit', () => {
    const noise = precision === 32 ? 1e-3 : 1e-9;
    const problem = sampledProblem(513, (x, y, random) => 2 * x * y + 1 + noise * random.normal());
    const tree = parse('x * y', xy);
    expectClose(nmse()(tree, contextOf(problem, precision)), oracle(tree, problem).nmse, 1e-3);
  });

  test.each([1, 2, 31, 33, 513])('are the worst if any one of %i rows is undefined', (rows) => {
    for (const row of new Set([0, rows >> 1, rows - 1])) {
      const problem = sampledProblem(rows, noisy);
      problem.inputs[0].values[row] = 0;
      for (const formula of ['y / x', 'log(x)', 'sqrt(x - 0.1)', '0 * (1 / x)']) {
        for (const objective of [nmse(), nmse({ linearScaling: false }), mae()])
          expect(objective(parse(formula, xy), contextOf(problem, precision))).toBe(Infinity);
      }
    }
  });

  test('a bound never changes a result that is below it', async () => {
    const problem = sampledProblem(1300, noisy, { weighted: true });
    let spared = 0;
    await fc.assert(
      fc.property(
        arbitraryTree({ vocabulary: xy, limits: { maxLength: 12, maxDepth: 5 } }),
        fc.constantFrom(nmse, r2, mse, rmse, mae),
        fc.boolean(),
        fc.constantFrom(-0.9, -0.3, -1e-6, 0, 1e-12, 1e-6, 0.3),
        (tree, make, linearScaling, margin) => {
          const objective = make({ linearScaling });
          // A problem of its own has an evaluator of its own, which remembers nothing of the other call.
          const free = objective(tree, contextOf(problem, precision), Infinity);
          fc.pre(free < Infinity);
          const bound = free + margin * Math.abs(free);
          const context = contextOf({ ...problem }, precision);
          const bounded = objective(tree, context, bound);
          expect(margin >= 0 ? [free] : [free, Infinity]).toContain(bounded);
          expect(objective(tree, context, Infinity)).toBe(free);
          if (bounded === Infinity) spared++;
        },
      ),
      { numRuns: 300 },
    );
    expect(spared).toBeGreaterThan(0);
  });

  test('the trees scored before never change a result', () => {
    const problem = sampledProblem(1100, noisy);
    const space = trees({ functions: ['add', 'mul', 'div', 'sin', 'log'], maxLength: 20 })(problem);
    const context = contextFor(space, { precision });
    const random = new Random(1);
    const family = Array.from({ length: 20 }, () => balanced()(context, random));
    while (family.length < 600) {
      const child = subtreeCrossover()([random.pick(family), random.pick(family)], context, random);
      family.push(random.chance(0.3) ? onePoint()(child, context, random) : child);
    }
    const judged = (order, bound) => {
      const own = contextOf({ ...problem }, precision);
      const errors = [];
      for (const at of order) {
        nmse()(family[at], own, bound);
        errors[at] = [nmse(), mae(), nmse({ linearScaling: false })].map((objective) =>
          objective(family[at], own),
        );
      }
      return errors;
    };
    const inOrder = judged(family.keys(), Infinity);
    expect(judged(random.shuffled(family.keys()), 0.2)).toEqual(inOrder);
    for (let at = 0; at < family.length; at += 25) expect(judged([at], Infinity)[at]).toEqual(inOrder[at]);
  });
});

describe('the choice of precision', () => {
  test.each([
    ['moderate columns', 32, sampledProblem(40, noisy)],
    ['a tiny target', 64, sampledProblem(40, (x) => 6.626e-34 * x)],
    ['huge inputs', 64, sampledProblem(40, (x, y) => x / y, { range: [1e22, 1e30] })],
    ['timestamps', 64, sampledProblem(40, (x) => x - 1.7e9, { range: [1.7e9, 1.7e9 + 600] })],
  ])('%s start in %i bits', (_, precision, problem) => {
    const context = contextOf(problem);
    expect(context.precision).toBe(precision);
    const tree = parse('x', xy);
    expectClose(nmse()(tree, context), oracle(tree, problem).nmse, 1e-4, 1e-16);
  });

  test('only a fit too close for 32 bits demands 64', () => {
    const context = contextOf(sampledProblem(40, (x, y) => 3 * x * y));
    nmse()(parse('x + y', xy), context);
    expect(context.account.demands64Bits).toBe(false);
    nmse()(parse('x * y', xy), context);
    expect(context.account.demands64Bits).toBe(true);
  });
});

describe('Levenberg–Marquardt', () => {
  const tuned = (tree, context, objective = nmse(), iterations = 3) =>
    levenbergMarquardt({ iterations, tolerance: 1e-8 })(tree, objective, context, new Random(1), Infinity);

  describe.each([32, 64])('in %i bits', (precision) => {
    test.each([
      ['2 * exp(-0.25 * x) * cos(3.9 * x)', (x) => 2.5 * Math.exp(-0.3 * x) * Math.cos(4 * x)],
      ['1 * x^1.2 / y^0.8 + 0', (x, y) => (13 * x ** 1.5) / y ** 1.75 - 2],
      ['0 * x + 1 * y + 0', (x, y) => 3 * x - 2 * y + 1],
      ['1 * x / (1 + 1 * x)', (x) => (4 * x) / (0.3 + x)],
      ['1 * x + 1 * x + 2 * (3 * y)', (x, y) => 5 * x + y],
    ])('finds the constants of %s', (formula, law) => {
      const problem = sampledProblem(200, law, { weighted: true });
      for (const linearScaling of [true, false]) {
        const { genome } = tuned(
          parse(formula, xy),
          contextOf(problem, precision),
          nmse({ linearScaling }),
          50,
        );
        expect(oracle(genome, problem, linearScaling).nmse).toBeLessThan(precision === 32 ? 1e-9 : 1e-20);
      }
    });

    test('all but solves a linear model in two steps, scaled or not', () => {
      const context = contextOf(
        sampledProblem(200, (x, y) => 5 * x + y),
        precision,
      );
      for (const linearScaling of [true, false])
        expect(tuned(parse('2 * x + 6 * y', xy), context, nmse({ linearScaling }), 2).value).toBeLessThan(
          1e-6,
        );
    });

    test('never raises the error, moves only tunable numbers, and reports the true value', async () => {
      const problems = [1, 33, 300].map((rows) => sampledProblem(rows, noisy, { weighted: rows > 40 }));
      const anyTree = arbitraryTree({ vocabulary: xy, limits: { maxLength: 15, maxDepth: 6 } });
      await fc.assert(
        fc.property(
          anyTree,
          fc.nat(2),
          fc.constantFrom(nmse, r2, rmse, mae),
          fc.boolean(),
          (tree, which, make, linearScaling) => {
            const context = contextOf(problems[which], precision);
            const objective = make({ linearScaling });
            const { genome, value = objective(genome, context) } = tuned(tree, context, objective);
            expect(context.account.spent).toBeGreaterThanOrEqual(1);
            expect(value).toBe(objective(genome, context));
            expect(value).toBeLessThanOrEqual(objective(tree, context));
            expect(isWellFormed(genome)).toBe(true);
            expect(genome.nodes).toEqual(tree.nodes);
            const fixed = ({ nodes, values }) => values.filter((_, at) => !isTunable(nodes[at]));
            expect(fixed(genome)).toEqual(fixed(tree));
          },
        ),
        { numRuns: 400 },
      );
    });
  });

  test.each([1e-34, 1e23])('finds a constant of the size %d', (size) => {
    const problem = sampledProblem(100, (x, y) => size * (6.674 * x + y * y));
    const start = parse(`${size} * x + ${size} * y^2`, xy);
    const { genome } = tuned(start, contextOf(problem), nmse({ linearScaling: false }), 10);
    expectClose(genome.values[0], 6.674 * size, 1e-9);
  });

  test('ends at the weighted optimum of noisy data', () => {
    const problem = sampledProblem(200, (x, _, random) => Math.exp(0.7 * x) + 0.1 * random.normal(), {
      weighted: true,
    });
    const { genome, value } = tuned(parse('exp(0.2 * x)', xy), contextOf(problem, 64), nmse(), 50);
    for (const change of [-0.002, 0.002]) {
      const moved = edited(genome, (_, values) => values.set([values[0] + change]));
      expect(oracle(moved, problem).nmse).toBeGreaterThan(value);
    }
  });

  const domain = treeDomain({
    problems: arbitraryProblem({ magnitudes: fc.constantFrom(1, 1, 1e-200, 1e200) }),
    functions: fc.constant(Object.values(primitives)),
  });
  test.each(lawsFor(domain).mutationLaws((tree, context) => tuned(tree, context).genome))(
    '$law',
    ({ property }) => fc.assert(property, { numRuns: 30 }),
  );
});
