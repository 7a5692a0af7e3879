import * as cistron from 'cistron';
import {
  arbitraryPopulation,
  arbitraryPrimitives,
  arbitraryProblem,
  contextFor,
  creatorLaws,
  crossoverLaws,
  isWellFormed,
  lawsFor,
  mutationLaws,
  reinserterLaws,
  selectorLaws,
  spaceLaws,
  treeDomain,
} from 'cistron/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fusedMultiplyAdd } from './fixtures/ternary.js';

const { balanced, subtreeCrossover, tournament, keepBest, replaceWorst, displaceWorse, Random } = cistron;
const { onePoint, discretePoint, changeVariable, changeFunction, removeSubtree, replaceSubtree } = cistron;
const { neutralGrowth, oneOf, mutate, crossover, levenbergMarquardt, primitives, depthOf } = cistron;

const mutations = {
  onePoint: onePoint(),
  discretePoint: discretePoint(),
  changeVariable: changeVariable(),
  changeFunction: changeFunction(),
  removeSubtree: removeSubtree(),
  replaceSubtree: replaceSubtree(),
  'replaceSubtree by a leaf': replaceSubtree({ maxLength: 1 }),
  neutralGrowth: neutralGrowth(),
  guidedGrowth: cistron.guidedGrowth(),
  sparseFit: cistron.sparseFit(),
  groupFit: cistron.groupFit(),
  mixture: cistron.mixture((random) => (random.chance(0.5) ? onePoint() : removeSubtree())),
  oneOf: oneOf(onePoint(), [oneOf(replaceSubtree(), neutralGrowth()), 3]),
};

const variationLaws = ({ creatorLaws, crossoverLaws, mutationLaws }) => [
  ['balanced', creatorLaws(balanced())],
  ...[0, 0.9, 1].map((internalBias) => [
    `subtreeCrossover with a bias of ${internalBias}`,
    crossoverLaws(subtreeCrossover({ internalBias })),
  ]),
  ...Object.entries(mutations).map(([name, mutation]) => [name, mutationLaws(mutation)]),
];

/** A proposal costs as much as a generation. */
const runsOf = (name, usual) => (name.endsWith('Fit') ? 8 : usual);

describe.each([
  ...variationLaws({ creatorLaws, crossoverLaws, mutationLaws }),
  ...[1, 2, 7].map((size) => [`tournament of ${size}`, selectorLaws(tournament(size))]),
  ['keepBest', reinserterLaws(keepBest())],
  ['keepFront', reinserterLaws(cistron.keepFront())],
  ['keepBest, distinct', reinserterLaws(keepBest({ distinct: true }))],
  ...[0, 1, 3].flatMap((elites) => [
    [`replaceWorst with ${elites} elites`, reinserterLaws(replaceWorst({ elites }))],
    [`displaceWorse with ${elites} elites`, reinserterLaws(displaceWorse({ elites }))],
  ]),
  ['the space of trees', spaceLaws()],
])('%s', (name, laws) => {
  test.each(laws)('$law', ({ property }) => fc.assert(property, { numRuns: runsOf(name, 40) }));
});

describe("with a user's ternary function and columns of any magnitude", () => {
  const domain = treeDomain({
    functions: arbitraryPrimitives([primitives.sin, primitives.div, fusedMultiplyAdd]).map((others) => [
      primitives.add,
      primitives.mul,
      ...others,
    ]),
    problems: arbitraryProblem({
      rows: fc.constant(3),
      magnitudes: fc.constantFrom(1, 0, 1e-320, 1e-308, 1e-200, 1e200, 1e307),
    }),
  });
  describe.each(variationLaws(lawsFor(domain)))('%s', (name, laws) => {
    test.each(laws)('$law', ({ property }) => fc.assert(property, { numRuns: runsOf(name, 25) }));
  });
});

describe('what each operator is for', () => {
  const problem = cistron.problem({ a: [1, 2, 3], b: [1000, 3000, 2000], y: [1, 0, 1] });
  const space = cistron.trees({ functions: ['add', 'mul', 'sin'], maxLength: 15, maxDepth: 5 })(problem);
  const context = contextFor(space);
  const draws = (make) => Array.from({ length: 400 }, (_, seed) => make(new Random(seed)));
  const tree = (formula) => cistron.parse(formula, space.vocabulary);
  const results = (mutation, formula) =>
    [...new Set(draws((random) => cistron.format(mutation(tree(formula), context, random))))].sort();

  test.each([
    [changeVariable(), 'a + 2', ['a + 2', 'b + 2']],
    [changeFunction(), 'sin(a + b)', ['sin(a * b)', 'sin(a + b)']],
    [removeSubtree(), 'sin(a + b)', ['a + b', 'sin(a)', 'sin(b)']],
    [discretePoint([7]), '2 * a + 3 + b', ['2 * a + 7 + b', '7 * a + 3 + b']],
    [onePoint(), 'a + pi', ['a + pi']],
    [oneOf([removeSubtree(), 0], changeVariable()), 'sin(a)', ['sin(a)', 'sin(b)']],
  ])('mutation %# reaches exactly its neighbours', (mutation, formula, expected) => {
    expect(results(mutation, formula)).toEqual(expected);
  });

  test('onePoint changes one number and nothing else', () => {
    const parent = tree('2 * a + 3 + sin(4 * b)');
    for (const child of draws((random) => onePoint()(parent, context, random))) {
      expect(child.nodes).toEqual(parent.nodes);
      expect(child.values.filter((value, at) => value !== parent.values[at])).toHaveLength(1);
    }
  });

  test('subtreeCrossover puts any part of the donor in any place of the root', () => {
    const cross = subtreeCrossover({ internalBias: 0.5 });
    const children = draws((random) =>
      cistron.format(cross([tree('sin(a)'), tree('sin(b)')], context, random)),
    );
    expect([...new Set(children)].sort()).toEqual(['b', 'sin(b)', 'sin(sin(b))']);
  });

  test('balanced reaches every length up to the limit', () => {
    const made = draws((random) => balanced()(context, random));
    expect(new Set(made.map(({ nodes }) => nodes.length)).size).toBe(15);
    expect(Math.max(...made.map((each) => depthOf(each)))).toBe(5);
  });

  test.each(Object.entries(mutations))('a long line of descent by %s stays valid', (name, mutation) => {
    const random = new Random(1);
    let descendant = tree('2 * a + sin(3 * b) * 4');
    for (let step = 0; step < 10 * runsOf(name, 100); step++) {
      descendant = mutation(descendant, context, random);
      expect(isWellFormed(descendant) && cistron.isWithin(descendant, space.limits)).toBe(true);
    }
  });

  test('a huge tournament picks a best member', () =>
    fc.assert(
      fc.property(arbitraryPopulation(fc.constant(null)), fc.nat(), (population, seed) => {
        const lowest = Math.min(...population.members.map(({ fitness }) => fitness[0]));
        expect(tournament(1000)(population)(new Random(seed)).fitness[0] === lowest).toBe(true);
      }),
    ));

  const members = (errors) => errors.map((error) => ({ fitness: [error], hash: Math.floor(error) }));
  test.each([
    ['keepBest', keepBest(), [1, 2, 2.5]],
    ['keepBest, distinct', keepBest({ distinct: true }), [1, 2, 3]],
    ['replaceWorst', replaceWorst(), [1, 2, 2.5]],
    ['replaceWorst without elites', replaceWorst({ elites: 0 }), [2, 2.5, 9]],
    ['displaceWorse', displaceWorse({ elites: 2 }), [1, 2, 3]],
  ])('%s keeps whom it says', (_, reinsert, expected) => {
    const survivors = reinsert(members([5, 1, 3]), members([9, 2.5, 2]), 3, new Random(1));
    expect(survivors.map(({ fitness }) => fitness[0]).sort()).toEqual(expected);
  });

  test('betterThanParents wants a child to beat both', () => {
    const passes = (error) => cistron.betterThanParents()({ fitness: [error], parents: members([2, 3]) });
    expect([1, 2, 2.5].map(passes)).toEqual([true, false, false]);
  });
});

test.each([
  [() => tournament(0), /size of a tournament must be a whole number/],
  [() => tournament(), /size of a tournament must be a whole number/],
  [() => discretePoint([]), /`discretePoint` must be a list of at least one finite number/],
  [() => discretePoint([NaN]), /`discretePoint` must be a list of at least one finite number/],
  [() => replaceSubtree({ maxLength: 0 }), /"maxLength" must be a whole number/],
  [() => subtreeCrossover({ internalBias: 90 }), /"internalBias" must be a number from 0 to 1/],
  [() => crossover(subtreeCrossover(), { probability: 25 }), /"probability" must be a number from 0 to 1/],
  [() => mutate(onePoint(), { probabilty: 0.5 }), /Did you mean "probability"/],
  [() => replaceWorst({ elites: -1 }), /"elites" must be a whole number/],
  [() => displaceWorse({ elites: 0.5 }), /"elites" must be a whole number/],
  [() => levenbergMarquardt({ iterations: -1 }), /"iterations" must be a whole number/],
  [() => oneOf(), /at least one mutation/],
  [() => cistron.trees({ functions: ['sine'] }), /Did you mean "sin/],
])('an impossible option is refused: %#', (make, message) => {
  expect(make).toThrow(cistron.InputError);
  expect(make).toThrow(message);
});
