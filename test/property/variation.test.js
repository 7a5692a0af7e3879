import * as cistron from 'cistron';
import {
  arbitraryLeafOptions,
  arbitraryPrimitives,
  arbitraryProblem,
  contextFor,
  lawsFor,
  treeDomain,
} from 'cistron/testing';
import * as fc from 'fast-check';
import { of } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { creators, crossovers, mutations, searches, searchesWorker } from './fixtures/every-variation.js';
import { broken } from './fixtures/outcomes.js';
import { sampledProblem } from './fixtures/sampled-problem.js';
import { savedBy, snapshotsOf } from './fixtures/snapshots.js';
import { fusedMultiplyAdd } from './fixtures/ternary.js';

const { balanced, ptc2, grow, full, seeded, subtreeCrossover, sizeFairCrossover, trees } = cistron;
const { Random, format, depthOf, primitives, normalValues, uniformValues, wholeValues } = cistron;

const { add, mul, div, sin } = primitives;
const laws = lawsFor(
  treeDomain({
    leaves: arbitraryLeafOptions(),
    functions: fc.oneof(
      arbitraryPrimitives(),
      arbitraryPrimitives([div, sin, fusedMultiplyAdd]).map((others) => [add, mul, ...others]),
    ),
    problems: arbitraryProblem({ rows: fc.constant(2), magnitudes: fc.constantFrom(1, 0, 1e-320, 1e307) }),
  }),
);
const under = (lawsOf, operators) => Object.entries(operators).map(([name, each]) => [name, lawsOf(each)]);

describe.each([
  ...under(laws.creatorLaws, creators),
  ...under(laws.crossoverLaws, crossovers),
  ...under(laws.mutationLaws, mutations),
])('%s, with leaves of every kind', (_, all) => {
  test.each(all)('$law', ({ property }) => fc.assert(property, { numRuns: 20 }));
});

test('the laws catch a faulty second child, and a leaf that the space rules out', async () => {
  const one = (_, { space }) => cistron.constant(space.vocabulary, 1);
  const both = (parents, context) => [parents[0], one(parents, context)];
  expect(await broken(laws.crossoverLaws(Object.assign(([root]) => root, { both })))).toEqual([
    'uses only allowed symbols',
  ]);
});

const problem = cistron.problem({ a: [1, 2, 3], b: [1000, 3000, 2000], y: [1, 0, 1] });
const inSpace = (options, overrides) =>
  contextFor(trees({ functions: ['add', 'mul', 'sin'], ...options })(problem), overrides);
const context = inSpace();
const binary = inSpace({ functions: ['add'] });
const draws = (make, length = 500) => Array.from({ length }, (_, seed) => make(new Random(seed)));
const made = (create, where = context) => draws((random) => create(where, random));
const tree = (formula, { space } = context) => cistron.parse(formula, space.vocabulary);
const distinct = (items) => [...new Set(items)].sort((a, b) => (a < b ? -1 : 1));
const mean = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;
const deviation = (numbers, centre) => Math.sqrt(mean(numbers.map((each) => (each - centre) ** 2)));
const length = ({ nodes }) => nodes.length;
const depth = (each) => depthOf(each);

describe('creation', () => {
  test('symbols are drawn by their frequencies', () => {
    const where = inSpace({ frequencies: { add: 3, sin: 0, variable: 9 }, weights: 'none' });
    const text = made(balanced(), where)
      .map((each) => format(each))
      .join(' ');
    const count = (pattern) => text.match(pattern)?.length ?? 0;
    expect(count(/sin/g)).toBe(0);
    expect(count(/ \* /g) / count(/ [*+-] /g)).toBeCloseTo(0.25, 1);
    expect(count(/[ab]/g) / (count(/ [*+-] /g) + 500)).toBeCloseTo(0.9, 1);
  });

  test('constants come from their distribution, and fixed ones stay', () => {
    const where = inSpace({
      frequencies: { variable: 0 },
      constants: wholeValues(-1, 2),
      fixedConstants: true,
    });
    const leaves = made(balanced({ maxLength: 1 }), where);
    expect(distinct(leaves.map(({ values }) => values[0]))).toEqual([-1, 0, 1, 2]);
    expect(leaves.some(({ nodes }) => cistron.isTunable(nodes[0]))).toBe(false);
    expect(deviation(draws(normalValues(10, 0.5)), 10)).toBeCloseTo(0.5, 1);
    expect(distinct(draws(uniformValues(2, 5)).map(Math.floor))).toEqual([2, 3, 4]);
  });

  test.each([balanced, ptc2])('creator %# reaches the lengths that it draws', (creator) => {
    expect(distinct(made(creator({ minLength: 4, maxLength: 6 })).map(length))).toEqual([4, 5, 6]);
    expect(
      distinct(made(creator({ lengths: (random) => random.pick([8, 99]) }), binary).map(length)),
    ).toEqual([7, 49]);
  });

  test('balanced is as shallow as can be, unless it is biased; ptc2 is not', () => {
    const depths = (creator, bias) => distinct(made(creator({ lengths: () => 15, bias }), binary).map(depth));
    expect(depths(balanced, 0)).toEqual([4]);
    expect(depths(balanced, 0.5).at(-1)).toBeGreaterThan(5);
    expect(depths(ptc2, 0).at(-1)).toBeGreaterThan(5);
  });

  test('full trees are complete, grown ones have every length, and the ramp mixes them', () => {
    const lengths = (creator) => made(creator({ minDepth: 2, maxDepth: 4 }), binary).map(length);
    expect(distinct(lengths(full))).toEqual([3, 7, 15]);
    expect(distinct(lengths(grow)).slice(0, 5)).toEqual([3, 5, 7, 9, 11]);
    const between = (mean(lengths(full)) + mean(lengths(grow))) / 2;
    expect(mean(lengths(cistron.rampedHalfAndHalf))).toBeCloseTo(between, 0);
  });

  test('seeded fills the first slots of generation 0 alone', () => {
    const create = seeded(['a + b', 'sin(a)'], () => tree('7'));
    const at = (generation, index, room) =>
      format(create(inSpace({}, { generation, index }), new Random(1), room));
    expect([at(0, 0), at(0, 1), at(0, 2), at(1, 0), at(0, 0, context.space.limits)]).toEqual([
      'a + b',
      'sin(a)',
      '7',
      '7',
      '7',
    ]);
  });

  test("a seed's leaves become the space's kind", () => {
    const where = inSpace({ weights: 'none', fixedConstants: true }, { generation: 0 });
    const seed = seeded(['2 * a + 3'])(where, new Random(1));
    expect([format(seed), length(seed), seed.nodes.some(cistron.isTunable)]).toEqual(['2 * a + 3', 5, false]);
  });

  test.each([
    ['a + c', {}, /"a \+ c" cannot start the search. No variable "c"/],
    ['cos(a)', {}, /has the function "cos"/],
    ['a + 1', { frequencies: { constant: 0 } }, /has a constant/],
    ['sin(a + b)', { maxDepth: 2 }, /4 nodes and 3 levels, and the limits are 50 and 2/],
  ])('the seed %s is refused', (formula, options, message) => {
    expect(() => seeded(['a', formula])(inSpace(options, { generation: 0 }), new Random(1))).toThrow(message);
  });
});

describe('crossover', () => {
  const roomy = inSpace({ maxLength: 500, maxDepth: 50 });
  const parents = (random) => [0, 1].map(() => ptc2({ minLength: 20, maxLength: 40 })(roomy, random));

  test.each([subtreeCrossover, sizeFairCrossover])(
    "crossover %#: two children share out their parents' numbers",
    (cross) => {
      const numbers = (pair) => pair.flatMap(({ values }) => [...values]).sort();
      draws((random) => {
        const pair = parents(random);
        const children = cross({ children: 2 }).both(pair, roomy, random);
        expect(numbers(children)).toEqual(numbers(pair));
      }, 50);
    },
  );

  test('sizeFairCrossover keeps the mean length where subtreeCrossover takes on that of the donor', () => {
    const growth = (cross) =>
      draws((random) => length(cross([tree('sin(a + b) * a'), parents(random)[1]], roomy, random)) - 6, 2000);
    const fair = growth(sizeFairCrossover());
    expect(Math.abs(mean(fair))).toBeLessThan(0.15);
    expect([Math.min(...fair), Math.max(...fair)]).toEqual([-5, 7]);
    expect(mean(growth(subtreeCrossover()))).toBeGreaterThan(2);
  });

  test.each([
    [1, ['b', 'sin(a)'], ['subtreeCrossover']],
    [0, ['a', 'sin(b)'], []],
  ])(
    'with probability %i the stage emits two children, each of its own root',
    (probability, formulas, operators) => {
      const pair = ['a', 'sin(b)'].map((formula, id) => ({ id, genome: tree(formula) }));
      const children = [];
      of({ stage: 'parents', context, key: 5, parents: pair, genome: pair[0].genome, operators: [] })
        .pipe(cistron.crossover(subtreeCrossover({ children: 2, internalBias: 0 }), { probability }))
        .subscribe((child) => children.push(child));
      expect(children.map(({ genome }) => format(genome))).toEqual(formulas);
      expect(children.map((child) => [child.parents[0].id, child.operators])).toEqual([
        [0, operators],
        [1, operators],
      ]);
      expect(children[0].key).not.toBe(children[1].key);
    },
  );
});

describe('mutation', () => {
  const children = (mutation, formula, where = context) =>
    draws((random) => mutation(tree(formula, where), where, random));
  const plain = inSpace({ functions: ['div'], weights: 'none', frequencies: { constant: 0 }, maxLength: 3 });

  test.each([
    [cistron.roundPoint(), '0.0123 * a + 2718', ['0.01 * a + 2718', '0.0123 * a + 3000']],
    [cistron.roundPoint({ digits: 2 }), '2718', ['2700']],
    [cistron.hoist(), 'sin(a + b)', ['a', 'a + b', 'b']],
    [cistron.shuffleSubtrees(), 'sin(a) / b', ['b / sin(a)', 'sin(a) / b']],
    [cistron.insertSubtree(), 'a', ['a / a', 'a / b', 'b / a'], plain],
    [cistron.multiPoint(), '2 + 3 + pi', ['3 + 4 + pi'], inSpace({ constants: () => 1 })],
  ])('mutation %# reaches exactly its neighbours', (mutation, formula, expected, where) => {
    expect(distinct(children(mutation, formula, where).map((each) => format(each)))).toEqual(expected);
  });

  test('Gaussian changes have their deviation, in the right unit', () => {
    const spread = (mutation, formula) =>
      deviation(
        children(mutation, formula).map(({ values }) => values[0]),
        100,
      );
    expect(spread(cistron.additiveGaussian({ deviation: 0.5 }), '100')).toBeCloseTo(0.5, 1);
    expect(2000 * spread(cistron.additiveGaussian({ deviation: 0.5 }), '100 * b')).toBeCloseTo(0.5, 1);
    expect(spread(cistron.multiplicativeGaussian({ deviation: 0.5 }), '100') / 100).toBeCloseTo(0.5, 1);
  });

  test.each([{ weights: 'none' }, { fixedConstants: true }, { frequencies: { constant: 0 } }])(
    'neutralGrowth adds something to tune, and keeps the outputs, with %j',
    (options) => {
      for (const child of children(cistron.neutralGrowth(), 'a', inSpace(options)).slice(0, 50)) {
        expect(child.nodes.some(cistron.isTunable)).toBe(true);
        expect([
          ...cistron.scalarOutputs(
            child,
            problem.inputs.map(({ values }) => values),
            3,
          ),
        ]).toEqual([1, 2, 3]);
      }
    },
  );
});

test('every operator gives one result inline and on threads', async () => {
  const options = { problem: sampledProblem(30, (x, y) => x * Math.sin(y)), generations: 4 };
  const algorithm = searches.everyVariation();
  const saved = savedBy(algorithm, options.problem);
  const inline = await snapshotsOf(algorithm, options);
  const threaded = await snapshotsOf(algorithm, {
    ...options,
    worker: searchesWorker,
    threads: 2,
    offload: true,
  });
  expect(threaded.map(saved)).toEqual(inline.map(saved));
  expect(inline[0].population.map(({ genome }) => format(genome))).toContain('x * y + 1');
  const used = inline.flatMap(({ population }) => population.flatMap(({ origin }) => origin.operators));
  expect(new Set(used).size).toBeGreaterThan(10);
});

test.each([
  [() => trees({ frequencies: { constant: 0, variable: 0 } }), /A tree needs leaves/],
  [() => trees({ frequencies: { varaible: 1 } }), /Did you mean "variable"/],
  [() => trees({ frequencies: { add: -1 } }), /"add" must be a number of at least 0/],
  [() => trees({ frequencies: { constant: 0 } })({ ...problem, inputs: [] }), /has no inputs/],
  [() => made(balanced(), inSpace({ constants: () => NaN })), /must give finite numbers, not NaN/],
  [() => made(ptc2({ lengths: () => {} })), /"lengths" must give finite numbers/],
  [() => balanced({ minLength: 9, maxLength: 3 }), /"maxLength" must be a whole number of at least 9/],
  [() => ptc2({ bias: 2 }), /"bias" must be a number from 0 to 1/],
  [() => grow({ minDepth: 4, maxDepth: 3 }), /"maxDepth" must be a whole number of at least 4/],
  [() => seeded('a + b'), /"formulas" must be a list/],
  [() => normalValues(0, -1), /"deviation" must be a number above 0/],
  [() => uniformValues(2, 1), /"high" must be a number of at least 2/],
  [() => wholeValues(0.5, 3), /"low" must be a whole number/],
  [() => sizeFairCrossover({ children: 3 }), /"children" must be a whole number from 1 to 2/],
  [() => cistron.insertSubtree({ maxLength: 0 }), /"maxLength" must be a whole number/],
  [() => cistron.roundPoint({ digits: 0 }), /"digits" must be a whole number/],
  [() => cistron.additiveGaussian({ deviation: 0 }), /"deviation" must be a number above 0/],
  [() => cistron.multiplicativeGaussian({ deviaton: 1 }), /Did you mean "deviation"/],
])('an impossible option is refused: %#', (make, message) => {
  expect(make).toThrow(cistron.InputError);
  expect(make).toThrow(message);
});
