// biome-ignore-all lint/suspicious/noFocusedTests: `fit` is our function, not a focused `it`.
import {
  balanced,
  evaluate,
  evolve,
  fit,
  groupFit,
  keepBest,
  keepFront,
  leastSquaresLine,
  mutate,
  nmse,
  onePoint,
  outputs,
  parse,
  preferSafe,
  problem,
  Random,
  regress,
  seeded,
  select,
  sparseFit,
  split,
  squaredError,
  stalled,
  trees,
  uniform,
  vocabulary,
} from 'cistron';
import { contextFor } from 'cistron/testing';
import { lastValueFrom, pipe, toArray } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { widerRangesOf } from '../dist/evaluation/ranges.js';
import { Judge } from '../dist/model/judge.js';
import { wildness } from '../dist/model/wildness.js';

function table(rows, names, law) {
  const random = new Random(3);
  return Array.from({ length: rows }, () => {
    const row = Object.fromEntries(names.map((name) => [name, 1 + 3 * random.uniform()]));
    return { ...row, y: law(row, random) };
  });
}

const climbing = (create, last = pipe()) => ({
  space: trees({ functions: ['add', 'sub', 'mul', 'div'] }),
  create,
  populationSize: 4,
  recipe: pipe(select({ root: uniform(), donor: uniform() }), mutate(onePoint()), evaluate(nmse()), last),
  reinsert: keepBest(),
});

describe('`fit` prints the law', () => {
  test('and stops as soon as it is exact', async () => {
    const rows = table(300, ['a', 'b', 'c'], ({ a, b, c }) => (3 * a * b) / (c * c));
    const result = await fit(rows, { threads: 1 });
    expect(result).toMatchObject({ formula: '3 * a * b / c^2', stopReason: 'exact' });
    expect(result.generations).toBeLessThan(30);
  });

  test('through noise', async () => {
    const rows = table(2000, ['a', 'b'], ({ a, b }, random) => Math.hypot(a, b) + 0.03 * random.normal());
    const { model } = await fit(rows, { threads: 1, generations: 40 });
    expect(model.predict({ a: [300], b: [400] })[0]).toBeCloseTo(500, 9);
  });

  test('of two waves', async () => {
    const x = Array.from({ length: 200 }, (_, row) => (4 * Math.PI * row) / 199);
    const { formula } = await fit({ x, y: x.map((at) => Math.sin(at) + Math.cos(2 * at)) }, { threads: 1 });
    expect(formula.split(' + ').sort()).toEqual(['cos(2 * x)', 'sin(x)']);
  });
});

test.each([
  ['sparseFit', sparseFit(), ({ a, b, c }) => a * b + (2 * c) / a],
  ['sparseFit, under a logarithm,', sparseFit(), ({ a, b }) => Math.log(a + 2 / b ** 2) - 1],
  ['groupFit', groupFit(), ({ a, b, c }) => a * Math.exp(-b / c)],
])('%s proposes a law that its parent knows nothing of', (_, propose, law) => {
  const data = problem(table(600, ['a', 'b', 'c'], law));
  const space = trees({ functions: ['add', 'sub', 'mul', 'div', 'exp', 'log', 'sqrt', 'square', 'pow'] })(
    data,
  );
  const columns = data.inputs.map(({ values }) => values);
  const fits = Array.from({ length: 100 }, (_, seed) => {
    const child = propose(parse('a', space.vocabulary), contextFor(space), new Random(seed));
    const values = outputs(child, columns, data.rows);
    const { slope, intercept } = leastSquaresLine(values, data.target.values);
    return Math.max(
      ...values.map((value, row) => Math.abs(slope * value + intercept - data.target.values[row])),
    );
  });
  expect(fits.some((error) => error < 1e-3)).toBe(true);
});

test('many weak inputs on few rows get shrunk coefficients, which predict new rows', async () => {
  const names = Array.from({ length: 30 }, (_, at) => `x${at}`);
  const law = (row, random) => names.reduce((sum, name) => sum + row[name], 3 * random.normal());
  const result = await fit(table(570, names, law), { train: [0, 70], test: [70, 570], generations: 10 });
  expect(result.notes.join()).toContain('shrunk');
  expect(result.test.r2).toBeGreaterThan(0.35);
});

test('`preferSafe` worsens only the formula that has a pole among the inputs', async () => {
  const data = problem(table(30, ['a'], ({ a }) => a * a));
  const first = async (last) => {
    const algorithm = climbing(seeded(['1 / (a - 2)', 'a']), last);
    const { population } = await lastValueFrom(evolve(algorithm, { problem: data, generations: 0 }));
    return population.slice(0, 2).map(({ fitness }) => fitness[0]);
  };
  const [pole, safe] = await first();
  expect(await first(preferSafe(0.5))).toEqual([1.5 * pole, safe]);
});

test('a count that starts at 1 may reach 0, and a measurement keeps its sign', () => {
  const ranges = widerRangesOf(problem({ count: [1, 2, 5], length: [1, 2.5, 5], y: [1, 2, 3] }));
  expect(ranges.map(([low]) => low)).toEqual([0, 0.5]);
});

test('of two formulas that agree on the rows, the one that explodes on a new mix of them is wild', () => {
  const rows = table(100, ['a'], ({ a }, random) => a + 0.3 * random.normal()).map((row) => ({
    b: row.a,
    ...row,
  }));
  const judge = new Judge(problem(rows), squaredError);
  const [tame, wild] = ['a', 'a * exp(3 * (a - b))'].map((text) =>
    wildness(judge.assess(parse(text, vocabulary(['b', 'a'])))),
  );
  expect([tame, wild > 20]).toEqual([0, true]);
});

test('`keepFront` keeps whoever beats all that are no longer', () => {
  const [short, beaten, long] = [
    [1, 9],
    [3, 10],
    [5, 2],
  ].map(([size, error], hash) => ({ size, fitness: [error], hash }));
  expect(keepFront({ depth: 1 })([short, beaten], [long], 10)).toEqual([long, short]);
  expect(keepFront({ depth: 2 })([short, beaten], [long], 10)).toEqual([long, short, beaten]);
});

test('a stalled population is replaced, and the front stays', async () => {
  const algorithm = { ...climbing(seeded(['a', 'a', 'a', 'a'])), restart: stalled(3) };
  const data = problem(table(30, ['a'], ({ a }) => a * a));
  const all = await lastValueFrom(evolve(algorithm, { problem: data, generations: 4 }).pipe(toArray()));
  expect(all.map(({ epoch }) => epoch.startedAt)).toEqual([0, 0, 0, 0, 4]);
  expect(all[4].population.map(({ born }) => born)).toEqual([4, 4, 4, 4]);
  expect(all[4].front[0].born).toBe(0);
});

test('a search on a sample is still scored on all rows', async () => {
  const rows = table(400, ['a'], ({ a }, random) => 2 * a + random.normal());
  const run = regress(climbing(balanced()), split(rows), { generations: 2, searchRows: 50 });
  const { train, model } = (await lastValueFrom(run)).result();
  expect(train).toEqual(model.score(rows));
  expect(train.rows).toBe(400);
});
