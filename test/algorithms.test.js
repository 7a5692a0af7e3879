// biome-ignore-all lint/suspicious/noFocusedTests: `fit` is our function, not a focused `it`.
import * as cistron from 'cistron';
import { contextFor, reinserterLaws } from 'cistron/testing';
import * as fc from 'fast-check';
import { lastValueFrom, toArray } from 'rxjs';
import { describe, expect, test } from 'vitest';

const { builtIn, evolve, fit, minimise, parse, problem, Random, trees } = cistron;

const table = Array.from({ length: 80 }, (_, row) => {
  const [x, z] = [1 + row / 20, 1 + ((row * 7) % 11)];
  return { x, z, y: x * z + 4 * Math.log(x) + 0.1 * Math.sin(row * row) };
});
const data = problem(table);
const snapshots = (algorithm, generations) =>
  lastValueFrom(evolve(algorithm, { problem: data, generations }).pipe(toArray()));

test.each([
  ['osgp', { evaluations: 6000 }],
  ['tinygp', { generations: 60 }],
  ['gmogp', { generations: 60 }],
  ['pareto-gp', { generations: 11 }],
  ['ffx', {}],
  ['pge', { generations: 3 }],
])('%s beats a plane, and gives one result on this thread and on workers', async (algorithm, budget) => {
  const alone = await fit(table, { algorithm, ...budget, threads: 1 });
  const spread = await fit(table, { algorithm, ...budget, threads: 2, offload: true });
  expect(spread.formula).toBe(alone.formula);
  expect(alone.train.r2).toBeGreaterThan(0.97);
});

test.each(['ffx', 'pge'])('%s does not depend on the seed', async (algorithm) => {
  const [one, other] = await Array.fromAsync([1, 2], (seed) =>
    fit(table, { algorithm, seed, generations: 2, threads: 1 }),
  );
  expect(other.front.map(({ formula }) => formula)).toEqual(one.front.map(({ formula }) => formula));
});

test('FFX finds a hinge and a rational form, and its front counts bases', async () => {
  const x = Array.from({ length: 101 }, (_, row) => row / 10);
  const hinge = await fit(
    { x, y: x.map((value) => 3 * Math.max(0, value - 5)) },
    { algorithm: 'ffx', threads: 1 },
  );
  expect([hinge.formula.includes('fmax(0, x - 5)'), hinge.train.r2 > 0.9999]).toEqual([true, true]);
  const ratio = await fit(
    { x, y: x.map((value) => 2 / (1 + 3 * value)) },
    { algorithm: 'ffx', symbols: ['add', 'mul', 'div'], threads: 1 },
  );
  expect(ratio.train.r2).toBeGreaterThan(0.999);
  expect((await snapshots(builtIn.ffx()))[0].front.slice(0, 2).map(({ size }) => size)).toEqual([0, 1]);
});

test('PGE expands no formula twice, and holds none twice', async () => {
  const all = await snapshots(builtIn.pge({ symbols: ['add', 'mul'] }), 8);
  const expandedIn = new Map();
  for (const { population, generation } of all) {
    expect(new Set(population.map(({ hash }) => hash)).size).toBe(population.length);
    for (const { origin } of population.filter(
      ({ born, origin }) => born === generation && origin.parents.length > 0,
    ))
      expect(expandedIn.getOrInsert(origin.parents[0], generation)).toBe(generation);
  }
  expect(expandedIn.size).toBeGreaterThan(10);
});

test('in GMOGP a line keeps the age of its founder, and each criterion can be turned off', async () => {
  const all = await snapshots(builtIn.gmogp({ populationSize: 30 }), 12);
  const seen = new Map(all.flatMap(({ population }) => population.map((member) => [member.id, member])));
  for (const { fitness, born, origin } of seen.values())
    expect(fitness[2]).toBe(
      origin.parents.length > 0 ? Math.max(...origin.parents.map((id) => seen.get(id).fitness[2])) : 0 - born,
    );
  const [{ best }] = await snapshots(builtIn.gmogp({ populationSize: 5, age: false, complexity: false }), 0);
  expect(best.fitness).toHaveLength(1);
});

describe('an archive', () =>
  test.each(reinserterLaws(cistron.archive(3).reinsert))('$law', ({ property }) =>
    fc.assert(property, { numRuns: 30 }),
  ));

test.each([
  ['3', 1, 0],
  ['x + z', 5, 1],
  ['x * z * x', 11, 3],
  ['(x * z)^2 + z', 16, 4],
  ['1 / (x - 2)', 11, 40],
])(
  '%s has the expressional complexity %i, and the order of nonlinearity %i',
  (formula, complexity, order) => {
    const space = trees()(data);
    const measures = [cistron.expressionalComplexity(), cistron.orderOfNonlinearity()];
    expect(measures.map((measure) => measure(parse(formula, space.vocabulary), contextFor(space)))).toEqual([
      complexity,
      order,
    ]);
  },
);

test('semantic crowding prefers the member whose outputs are unlike the others', () => {
  const members = [
    [0, 0],
    [5, 5],
    [5, 5.1],
    [9, 1],
  ].map((errors, at) => ({ fitness: [at, -at], errors: Float64Array.from(errors) }));
  const survivors = cistron.keepBest({ order: cistron.bySemanticCrowding })(members, [], 2);
  expect(survivors).toEqual([members[0], members[3]]);
});

describe('CMA-ES', () => {
  const sum = (x, term) => x.reduce((all, value, at) => all + term(value, at), 0);
  // Published for 10 dimensions and a goal of 1e-10, without negative weights: about 1,800, 6,000 and 7,000.
  test.each([
    ['the sphere', (x) => sum(x, (value) => value ** 2), 1800],
    ['the ellipsoid', (x) => sum(x, (value, at) => 10 ** ((6 * at) / 9) * value ** 2), 6000],
    [
      'Rosenbrock',
      (x) => sum(x.slice(1), (value, at) => 100 * (value - x[at] ** 2) ** 2 + (x[at] - 1) ** 2),
      7000,
    ],
  ])('needs about the published evaluations on %s', (_, f, published) => {
    const counts = [1, 2, 3, 4, 5].map(
      (seed) => minimise(f, Array(10).fill(0.5), { step: 0.5, goal: 1e-10, seed }).evaluations,
    );
    const ratio = counts.sort((a, b) => a - b)[2] / published;
    expect(Math.abs(ratio - 1)).toBeLessThan(0.2);
  });

  test('tunes a threshold, which has no slope, and charges for that', () => {
    const space = trees({ functions: ['less'] })(
      problem({ x: table.map(({ x }) => x), y: table.map(({ x }) => Number(x > 3.02)) }),
    );
    const context = contextFor(space);
    const { genome, value } = cistron.cmaEs({ evaluations: 60 })(
      parse('less(2, x)', space.vocabulary),
      cistron.nmse(),
      context,
      new Random(1),
    );
    expect([value < 1e-6, context.account.spent <= 60]).toEqual([true, true]);
    expect(genome.values[0]).toBeCloseTo(3.025, 1);
  });
});
