import { spawnSync } from 'node:child_process';
import {
  apply,
  betterThanParents,
  constant,
  depthOf,
  edited,
  format,
  InputError,
  isWithin,
  keepBest,
  mae,
  nmse,
  parse,
  primitives,
  r2,
  rootOf,
  subtree,
  tournament,
  trees,
  vocabulary,
} from 'cistron';
import {
  acceptanceLaws,
  arbitraryLimits,
  arbitraryPopulation,
  arbitraryProblem,
  arbitraryTree,
  assertSelectorDistribution,
  creatorLaws,
  crossoverLaws,
  crossoverSizeBias,
  isWellFormed,
  lawsFor,
  mutationLaws,
  mutationSizeBias,
  objectiveLaws,
  populationWith,
  reinserterLaws,
  selectorLaws,
  treeDomain,
} from 'cistron/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bitStrings, flipOne, randomBits, uniformCrossover } from './fixtures/bit-strings.js';
import { broken, outcomeOf } from './fixtures/outcomes.js';

describe('arbitraries', () => {
  test('trees are well formed and within their limits', () =>
    fc.assert(
      fc.property(
        arbitraryLimits().chain((limits) => fc.tuple(fc.constant(limits), arbitraryTree({ limits }))),
        ([limits, tree]) => isWellFormed(tree) && isWithin(tree, limits),
      ),
    ));

  test('trees reach both limits and use every function', async () => {
    const sample = await fc.sample(arbitraryTree(), { numRuns: 500 });
    expect(Math.max(...sample.map(({ nodes }) => nodes.length))).toBe(40);
    expect(Math.max(...sample.map((tree) => depthOf(tree)))).toBe(10);
    const words = new Set(sample.flatMap((tree) => format(tree).match(/[a-z]\w+(?=\()/g) ?? []));
    expect(words.size).toBe(Object.values(primitives).filter(({ infix }) => !infix).length - 1);
  });

  test.each([1, 2, 3, 4, 5])(
    'a failing tree shrinks to the smallest, as a formula (seed %i)',
    async (seed) => {
      const property = fc.property(arbitraryTree(), (tree) => !/tanh\(.*log\(/.test(format(tree)));
      const [smallest] = (await outcomeOf(property, { seed, numRuns: 5000 })).counterexample;
      expect(fc.stringify(smallest)).toMatch(
        /^tanh\(log\([1xyz]\)\)$|^\w*\(?tanh\([1xyz]\)\W+log\([1xyz]\)\)?$/,
      );
    },
  );

  test('problems are rectangular and finite, and populations agree with their space', () =>
    fc.assert(
      fc.property(arbitraryProblem(), fc.gen(), (problem, draw) => {
        for (const { values } of [...problem.inputs, problem.target])
          expect(values.filter(Number.isFinite)).toHaveLength(problem.rows);
        expect(problem.weights?.every((weight) => weight > 0) ?? true).toBe(true);
        const space = trees()(problem);
        const { members } = draw(() => arbitraryPopulation(arbitraryTree(space), { space, maxSize: 3 }));
        for (const { genome, size, hash } of members)
          expect([size, hash]).toEqual([genome.nodes.length, space.hash(genome)]);
      }),
    ));

  test('a tree is not well formed with a wrong length, a missing argument or an undefined number', () => {
    const tree = parse('x + 2', vocabulary(['x']));
    expect(isWellFormed(tree)).toBe(true);
    expect(isWellFormed({ ...tree, nodes: tree.nodes.slice(1), values: tree.values.slice(1) })).toBe(false);
    expect(isWellFormed({ ...tree, nodes: tree.nodes.slice(0, 2), values: tree.values.slice(0, 2) })).toBe(
      false,
    );
    expect(isWellFormed({ ...tree, vocabulary: vocabulary([]) })).toBe(false);
    expect(isWellFormed(edited(tree, (nodes) => nodes.set([nodes[2] + 2 ** 18], 2)))).toBe(false);
    expect(isWellFormed(edited(tree, (_, values) => values.set([NaN])))).toBe(false);
  });
});

describe('each fault breaks its own law and no other', () => {
  /** It minds the length and forgets the depth. */
  function wrap(tree, { space }) {
    const unary = space.functions.find(({ arity }) => arity === 1);
    return unary && tree.nodes.length < space.limits.maxLength ? apply(unary, tree) : tree;
  }
  const sine = (tree, { space }) =>
    [apply(primitives.sin, tree), tree].find((child) => isWithin(child, space.limits));
  function inPlace([root, donor]) {
    donor.values[0] += 1;
    return subtree(root, rootOf(root));
  }
  let calls = 0;
  const first = (parents, offspring, size) => [...parents, ...offspring].slice(0, size);
  function inTurn({ members }) {
    let turn = 0;
    return () => members[turn++ % members.length];
  }
  const last = ({ members }) => {
    const [member] = members.sort((a, b) => b.id - a.id);
    return () => member;
  };

  test.each([
    ['keeps the limits', mutationLaws(wrap)],
    ['uses only allowed symbols', mutationLaws(sine)],
    ['returns a well-formed tree', creatorLaws(() => constant(vocabulary([]), 1))],
    ['gives one result for one seed', creatorLaws(({ space }) => constant(space.vocabulary, calls++))],
    ['leaves its parents untouched', crossoverLaws(inPlace)],
    [
      'picks a member',
      selectorLaws(({ members }) => () => ({ ...members[0] })),
    ],
    ['gives one result for one seed', selectorLaws(inTurn)],
    ['leaves the population untouched', selectorLaws(last)],
    ['keeps somebody, and no more than the size', reinserterLaws((parents) => parents)],
    [
      'keeps only parents and offspring, each once',
      reinserterLaws((parents, _, size) => first(parents, parents, size)),
    ],
    [
      'gives one result for one seed',
      reinserterLaws((parents) => [parents[Math.floor(calls++ / 2) % 2 === 0 ? 0 : parents.length - 1]]),
    ],
    [
      'leaves parents and offspring untouched',
      reinserterLaws((parents, offspring) => first(parents, offspring.reverse(), 1)),
    ],
    [
      'has no use for children above its bound',
      reinserterLaws(Object.assign(keepBest(), { bound: () => 0 })),
    ],
    ['answers true or false', acceptanceLaws(({ fitness }) => fitness[0])],
    ['gives one result for one seed', acceptanceLaws(() => calls++ % 3 === 0)],
    ['leaves the child and its parents untouched', acceptanceLaws(({ parents }) => parents.pop().born > 0)],
    ['gives a number', objectiveLaws(() => undefined)],
    ['leaves the genome untouched', objectiveLaws(({ values }) => values.fill(7).length)],
    ['gives up only above the bound', objectiveLaws(({ nodes }, _, bound) => Math.min(nodes.length, bound))],
  ])('%s', async (law, laws) => expect(await broken(laws)).toEqual([law]));

  test('a fault at a limit shrinks to a lone leaf, and the report gives the child', async () => {
    const { property } = mutationLaws(wrap).find(({ law }) => law === 'keeps the limits');
    const { counterexample, errorInstance } = await outcomeOf(property);
    expect(counterexample[0].genomes[0].nodes).toHaveLength(1);
    expect(fc.stringify(counterexample[0])).toMatch(/trees\(.*"maxLength":2,"maxDepth":1/);
    expect(errorInstance.message).toMatch(/fails with new Random\(\d+\): it returned \S*(\(|\^)/);
  });

  test('a narrowed domain suits an operator that needs a certain symbol', async () => {
    const { mutationLaws } = lawsFor(treeDomain({ functions: fc.constant([primitives.sin]) }));
    expect(await broken(mutationLaws(sine))).toEqual([]);
  });
});

describe('a genome that is no tree', () => {
  const lawsWith = (changes) =>
    lawsFor({
      samples: (count) =>
        fc.record({
          space: fc.constant({ ...bitStrings({ length: 6 }), ...changes }),
          genomes: fc.array(fc.uint8Array({ max: 1, minLength: 6, maxLength: 6 }), {
            minLength: count,
            maxLength: count,
          }),
        }),
      invariants: { 'returns bits': (bits) => bits.every((bit) => bit <= 1) },
    });
  const { creatorLaws, mutationLaws, crossoverLaws, spaceLaws } = lawsWith({});
  const { pack } = bitStrings({ length: 6 });

  test.each([
    [
      [],
      [
        ...creatorLaws(randomBits),
        ...mutationLaws(flipOne),
        ...crossoverLaws(uniformCrossover),
        ...spaceLaws(),
      ],
    ],
    [['returns bits'], mutationLaws((bits) => bits.map((bit) => bit + 1))],
    [['leaves its parents untouched'], mutationLaws((bits) => bits.reverse())],
    [['unpacks what it packed'], lawsWith({ pack: (genomes) => pack(genomes.toReversed()) }).spaceLaws()],
    [
      ['packs into new arrays'],
      lawsWith({ pack: (genomes) => (genomes.length === 1 ? genomes : pack(genomes)) }).spaceLaws(),
    ],
    [['hashes to whole numbers'], lawsWith({ hash: () => 0.5 }).spaceLaws()],
  ])('breaks %j', async (expected, laws) => expect(await broken(laws)).toEqual(expected));
});

test('objectives and acceptance keep their laws, unless they keep state', async () => {
  const objectives = [nmse(), r2(), mae()].flatMap((objective) => objectiveLaws(objective));
  const laws = [...objectives, ...acceptanceLaws(betterThanParents())];
  for (const { property } of laws) await fc.assert(property, { numRuns: 15 });
  let calls = 0;
  expect(await broken(objectiveLaws(() => calls++))).toContain('gives one value for one genome');
});

describe('statistical checks', () => {
  const population = populationWith([2, 1, 4, 3]);
  const ofTwo = [5 / 16, 7 / 16, 1 / 16, 3 / 16];

  test("a selector's distribution passes for any seed, and a near miss fails", () => {
    for (let seed = 0; seed < 20; seed++)
      assertSelectorDistribution(tournament(2), population, ofTwo, { seed });
    expect(() => assertSelectorDistribution(tournament(3), population, ofTwo)).toThrow(
      /member 1 \d+ times, not about 4375/,
    );
  });

  test('a probability of 0 or 1 allows no exception', () => {
    const firstBut = (chance) => (population) => (random) => population.members[+random.chance(chance)];
    assertSelectorDistribution(firstBut(0), population, [1, 0, 0, 0]);
    expect(() => assertSelectorDistribution(firstBut(0.001), population, [1, 0, 0, 0])).toThrow(/member 1/);
  });

  test.each([[[1]], [[1, 1, 1, 1]], [[2, -1, 0, 0]]])('%j are refused as probabilities', (probabilities) =>
    expect(() => assertSelectorDistribution(tournament(2), population, probabilities)).toThrow(InputError),
  );

  test('an interval holds the true bias in size, and is as wide as theory says', () => {
    const sample = { space: { size: (size) => size }, genomes: [2, 4] };
    const grow = (size, _, random) => size + Number(random.chance(0.2));
    const { low, high } = mutationSizeBias(grow, sample);
    expect([low < 0.2, 0.2 < high]).toEqual([true, true]);
    expect(high - low).toBeCloseTo((2 * 3.29 * 0.4) / 100, 3);
    expect(crossoverSizeBias((sizes) => Math.max(...sizes), sample).mean).toBeCloseTo(0.5, 1);
    expect(() => mutationSizeBias(grow, { ...sample, genomes: [] })).toThrow(InputError);
  });
});

test("the kit passes and fails under Node's own test runner", () => {
  const words = ['--test', '--test-reporter=tap', 'test/property/fixtures/node-runner.js'];
  const { stdout, status } = spawnSync(process.execPath, words, { encoding: 'utf8' });
  expect([status, stdout.match(/not ok \d+ - .*/g)]).toEqual([
    1,
    [expect.stringMatching(/a faulty mutation$/)],
  ]);
  expect(stdout).toMatch(/ok \d+ - keeps the limits/);
  expect(stdout).toMatch(/Counterexample: .*trees\(/);
});
