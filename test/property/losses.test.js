import {
  absoluteError,
  defineFunction,
  defineLoss,
  edited,
  evaluate,
  format,
  huber,
  levenbergMarquardt,
  logistic,
  meanLoss,
  nmse,
  normalisedLoss,
  outputs,
  parse,
  penalisedLoss,
  poisson,
  problem as problemFrom,
  quantile,
  Random,
  regress,
  relativeError,
  scalarOutputs,
  subtreeOutputs,
  trees,
  vocabulary,
} from 'cistron';
import { contextFor } from 'cistron/testing';
import { lastValueFrom } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { own, ownWorker } from './fixtures/own-functions.js';
import { columnsOf, sampledProblem } from './fixtures/sampled-problem.js';
import { savedBy, snapshotsOf } from './fixtures/snapshots.js';

const xy = vocabulary(['x', 'y']);
const skewed = (x, y, random) => 2 * Math.exp(0.6 * x) * Math.exp(0.3 * random.normal()) + 0 * y;
const pinball = (level) => (p, y) => Math.max(level * (y - p), (level - 1) * (y - p));
const tuned = (tree, context, objective, options) =>
  levenbergMarquardt({ iterations: 60, tolerance: 1e-9, ...options })(
    tree,
    objective,
    context,
    new Random(1),
    Infinity,
  );

function meanCost(cost, tree, problem) {
  const values = scalarOutputs(tree, columnsOf(problem), problem.rows);
  const total = values.reduce(
    (sum, p, row) => sum + problem.weights[row] * cost(p, problem.target.values[row]),
    0,
  );
  return total / problem.weights.reduce((sum, weight) => sum + weight);
}

describe.each([
  ['mae', absoluteError, (p, y) => Math.abs(p - y), skewed],
  [
    'huber',
    huber(0.7),
    (p, y) => (Math.abs(p - y) < 0.7 ? (p - y) ** 2 / 2 : 0.7 * (Math.abs(p - y) - 0.35)),
    skewed,
  ],
  ['quantile', quantile(0.9), pinball(0.9), skewed],
  ['a name', 'quantile:0.2', pinball(0.2), skewed],
  ['relative', relativeError, (p, y) => ((p - y) / y) ** 2, skewed],
  [
    'logistic',
    logistic,
    (p, y) => Math.log1p(Math.exp(p)) - p * y,
    (x, _, random) => +random.chance(1 / (1 + Math.exp(3 - Math.exp(0.6 * x)))),
  ],
  [
    'poisson',
    poisson,
    (p, y) => p - y + (y && y * Math.log(y / p)),
    (...row) => Math.floor(skewed(...row) - 1),
  ],
  ['a formula', 'log(cosh(prediction - target))', (p, y) => Math.log(Math.cosh(p - y)), skewed],
  ['JavaScript', defineLoss((p, y) => Math.abs(p - y) ** 1.5), (p, y) => Math.abs(p - y) ** 1.5, skewed],
])('the loss %s', (_, loss, cost, law) => {
  const problem = sampledProblem(300, law, { weighted: true });
  const start = parse('1.5 * exp(0.4 * x) + 0.5', xy);
  const unscaled = meanLoss({ linearScaling: false });

  test.each([32, 64])('has its textbook value in %i bits', (precision) => {
    const context = contextFor(trees({ loss })(problem), { precision });
    expect(unscaled(start, context) / meanCost(cost, start, problem)).toBeCloseTo(1, 4);
    expect(normalisedLoss()(parse('3', xy), context)).toBeCloseTo(1, 9);
  });

  test('is what constants, scale and offset are tuned for', () => {
    const context = contextFor(trees({ loss })(problem), { precision: 64 });
    const { genome, value } = tuned(start, context, unscaled);
    const random = new Random(2);
    for (let probe = 0; probe < 100; probe++) {
      const moved = edited(genome, (_, values) =>
        values.set(values.map((old) => old * (1 + 0.02 * random.normal()))),
      );
      expect(meanCost(cost, moved, problem)).not.toBeLessThan(0.999 * value);
    }
    expect(tuned(parse('exp(0.4 * x)', xy), context, meanLoss()).value / value).toBeCloseTo(1, 2);
  });
});

test.each([
  ['relative', 'must be other than 0'],
  ['logistic', 'must be from 0 to 1'],
  ['poisson', 'must be at least 0'],
  ['hubert', 'Did you mean "huber"?'],
  ['quantile:2', 'above 0 and below 1'],
  ['prediction - goal', 'No variable "goal"'],
])('the loss %s is refused where it makes no sense', (loss, message) => {
  const problem = problemFrom({ x: [1, 2, 3], y: [-1, 0, 2] });
  expect(() => meanLoss()(parse('x', xy), contextFor(trees({ loss })(problem)))).toThrow(message);
});

test('a node must pay for itself under penalisedLoss', () => {
  const context = contextFor(trees()(sampledProblem(100, skewed)));
  const tree = parse('x * x', xy);
  expect(penalisedLoss()(tree, context) / nmse()(tree, context)).toBeCloseTo(1.03 ** 3, 9);
});

describe('local search', () => {
  const problem = sampledProblem(2000, (x) => 2 * Math.exp(0.6 * x) + 1);
  const start = parse('exp(0.4 * x)', xy);
  function outcome(options) {
    const context = contextFor(trees()(problem), { precision: 64 });
    return { ...tuned(start, context, nmse(), { iterations: 6, ...options }), spent: context.account.spent };
  }

  test('finds the same constants by differences, and on a sample, each at its own cost', () => {
    const [automatic, numeric, sampled] = [{}, { derivatives: 'numeric' }, { rows: 100 }].map(outcome);
    for (const { genome } of [automatic, numeric, sampled]) expect(genome.values[0]).toBeCloseTo(0.6, 6);
    expect(numeric.spent).toBeGreaterThan(automatic.spent);
    expect(sampled.spent).toBeLessThan(2);
  });

  test('keeps only the fitness unless it is Lamarckian, and can be skipped', () => {
    const { genome, value } = outcome({ lamarckian: 0 });
    expect([genome, value < 1e-12]).toEqual([start, true]);
    expect(outcome({ probability: 0 })).toEqual({ genome: start, spent: 0 });
  });
});

test('errors and subtree outputs come in the order of the rows', () => {
  const problem = sampledProblem(50, (x, y) => x * y + 1);
  const context = contextFor(trees()(problem), { precision: 64 });
  const tree = parse('x * y + x', xy);
  const [x, y] = columnsOf(problem);
  for (const [row, error] of nmse({ linearScaling: false }).errors(tree, context).entries())
    expect(error).toBeCloseTo(x[row] - 1, 12);
  expect(subtreeOutputs(tree, 2, context)).toEqual(x.map((value, row) => value * y[row]));
  expect(context.account.spent).toBe(3 / 5);
  expect(() => evaluate(() => 0, { keepErrors: true })).toThrow('`errors`');
});

describe("a function of the user's own", () => {
  const problem = sampledProblem(100, (x, y) => 3 / (1 + (1.7 * x) ** 2 + y));

  test.each([
    [defineFunction('bump(a, b) = 1 / (1 + a^2 + b)')],
    [defineFunction('bump', (a, b) => 1 / (1 + a * a + b))],
  ])('is computed, printed and tuned', (bump) => {
    const space = trees({ functions: [bump] })(problem);
    const tree = parse('bump(1.2 * x, y)', space.vocabulary);
    const [x, y] = columnsOf(problem);
    for (const values of [outputs(tree, [x, y], 100), scalarOutputs(tree, [x, y], 100)])
      expect(values[7]).toBeCloseTo(1 / (1 + (1.2 * x[7]) ** 2 + y[7]), 14);
    expect(format(tree)).toBe('bump(1.2 * x, y)');
    expect(tuned(tree, contextFor(space, { precision: 64 }), nmse()).genome.values[0]).toBeCloseTo(1.7, 8);
  });

  test.each([
    [['f(x = x'], 'Define a function as in'],
    [['f(x, x) = x'], 'Define a function as in'],
    [['f(x) = y'], 'No variable "y"'],
    [['2f(x) = x'], "cannot be a function's name"],
    [['f', () => 1], 'must declare 1 to 8 arguments'],
  ])('%j is refused', (args, message) => expect(() => defineFunction(...args)).toThrow(message));

  test('and a loss of their own give one result on any number of threads', async () => {
    const algorithm = own.search({});
    const run = async (options) =>
      (await snapshotsOf(algorithm, { problem, generations: 4, ...options })).map(
        savedBy(algorithm, problem),
      );
    expect(await run({ worker: ownWorker, threads: 2, offload: true })).toEqual(await run({}));
  });

  test('that throws gives the caller its error', () =>
    expect(
      snapshotsOf(own.search({ failsAt: 100 }), { problem, worker: ownWorker, threads: 1, offload: true }),
    ).rejects.toThrow('Call 100 failed.'));
});

test("a formula's scale and offset suit the space's loss", async () => {
  const train = sampledProblem(400, (x, _, random) => x + random.normal());
  const run = regress(own.search({ loss: 'quantile:0.9' }), { train, leftOut: 0 }, { generations: 3 });
  const { model } = (await lastValueFrom(run)).result();
  const predicted = model.predict({ x: train.inputs[0].values, y: train.inputs[1].values });
  expect(predicted.filter((value, row) => value > train.target.values[row]).length / 400).toBeCloseTo(0.9, 1);
});
