import * as cistron from 'cistron';
import { arbitraryPopulation, reinserterLaws, selectorLaws } from 'cistron/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const { byRankAndCrowding, crowdingDistances, dominates, nonDominatedFronts, Random } = cistron;
const { keepBest, replaceWorst, displaceWorse, generational, steadyState } = cistron;
const ORDERED = { keepBest, replaceWorst, displaceWorse, generational, steadyState };
const order = (members) => byRankAndCrowding(members, { epsilon: 0.5 });
const rated = (values, first = 0) => values.map((value, at) => ({ id: first + at, fitness: [value].flat() }));
const ids = (members) => members.map(({ id }) => id);
const populations = fc
  .integer({ min: 1, max: 4 })
  .chain((objectives) => arbitraryPopulation(fc.constant(null), { objectives, maxSize: 30 }));

describe.each([
  ['uniform', selectorLaws(cistron.uniform())],
  ['proportional', selectorLaws(cistron.proportional())],
  ['rank', selectorLaws(cistron.rank())],
  ['crowdedTournament', selectorLaws(cistron.crowdedTournament(3, { epsilon: 0.5 }))],
  ['epsilonLexicase', selectorLaws(cistron.epsilonLexicase())],
  ['generational', reinserterLaws(cistron.generational({ elites: 0 }))],
  ['steadyState', reinserterLaws(cistron.steadyState())],
  ['nsga2Survival', reinserterLaws(cistron.nsga2Survival({ epsilon: 2 }))],
  ...Object.keys(ORDERED).map((name) => [`${name} in an order`, reinserterLaws(ORDERED[name]({ order }))]),
])('%s', (_, laws) => {
  test.each(laws)('$law', ({ property }) => fc.assert(property, { numRuns: 40 }));
});

describe('selectors', () => {
  const MAX = Number.MAX_VALUE;
  const cases = (rows) => rows.map((errors, id) => ({ id, fitness: [0], errors: Float64Array.from(errors) }));
  const worstFirst = { compare: (a, b) => cistron.byFitness.compare(b, a) };

  test.each([
    ['uniform', cistron.uniform(), rated([1, Infinity]), [1, 1]],
    ['proportional', cistron.proportional(), rated([-1, 1, 2, Infinity]), [3, 1, 0, 0]],
    ['proportional among equals', cistron.proportional(), rated([2, Infinity, 2]), [1, 0, 1]],
    ['proportional among failures', cistron.proportional(), rated([Infinity, Infinity]), [1, 1]],
    ['proportional beside perfection', cistron.proportional(), rated([0, -Infinity, 1]), [0, 1, 0]],
    ['proportional among giants', cistron.proportional(), rated([-MAX, -MAX, 0, MAX]), [2, 2, 1, 0]],
    ['rank', cistron.rank({ pressure: 1.5 }), rated([9, 1, 5]), [1, 3, 2]],
    ['rank with ties', cistron.rank(), rated([1, 7, 7]), [4, 1, 1]],
    ['tournament in an order', cistron.tournament(2, { order: worstFirst }), rated([1, 2]), [1, 3]],
    [
      'crowdedTournament',
      cistron.crowdedTournament(),
      rated([
        [0, 2],
        [1, 1],
        [2, 0],
        [1, 2],
      ]),
      [6, 3, 6, 1],
    ],
    // The clones share what their errors win, and the generalist never does.
    [
      'lexicase',
      cistron.epsilonLexicase(),
      cases([
        [0, 6],
        [0, 6],
        [6, 0],
        [5, -5],
        [Number.NaN, 9],
      ]),
      [1, 1, 2, 0, 0],
    ],
    ['lexicase within ε', cistron.epsilonLexicase(), cases([[0], [-1], [3], [5], [9]]), [1, 1, 0, 0, 0]],
  ])('%s picks in the right proportions', (_, selector, members, weights) => {
    const pick = selector({ members, order: cistron.byFitness });
    const random = new Random(1);
    const counts = weights.map(() => 0);
    for (let draw = 0; draw < 5000; draw++) counts[pick(random).id]++;
    const total = weights.reduce((sum, weight) => sum + weight);
    weights.forEach((weight, id) => {
      expect(Math.abs(counts[id] / 5000 - weight / total)).toBeLessThanOrEqual(weight > 0 ? 0.025 : 0);
    });
  });
});

describe('Pareto sorting', () => {
  const plainly = (a, b) => a.every((value, at) => value <= b[at]) && a.some((value, at) => value < b[at]);

  function peeled(members, beats) {
    if (members.length === 0) return [];
    const front = members.filter((member) => !members.some((rival) => beats(rival, member)));
    return [
      ids(front),
      ...peeled(
        members.filter((member) => !front.includes(member)),
        beats,
      ),
    ];
  }

  test.each([0, 2])('with an ε of %d, agrees with peeling front after front', async (epsilon) => {
    const box = ({ fitness }) => fitness.map((value) => (epsilon ? Math.floor(value / epsilon) : value));
    const beats = (a, b) =>
      plainly(box(a), box(b)) || (`${box(a)}` === `${box(b)}` && cistron.byFitness.compare(a, b) < 0);
    await fc.assert(
      fc.property(populations, ({ members }) => {
        const fronts = nonDominatedFronts(members, { epsilon }).map((front) =>
          ids(front).sort((a, b) => a - b),
        );
        expect(fronts).toEqual(peeled(members, beats));
        const [first] = members;
        expect(members.map((b) => dominates(first, b, { epsilon }))).toEqual(
          members.map((b) => beats(first, b)),
        );
        expect(crowdingDistances(members).every((distance) => distance >= 0)).toBe(true);
      }),
    );
  });

  const curve = rated([
    [0, 8],
    [1, 4],
    [2, 2],
    [8, 0],
  ]);

  test('crowding sums the gaps between neighbours', () => {
    expect([...crowdingDistances(curve)]).toEqual([Infinity, 2 / 8 + 6 / 8, 7 / 8 + 4 / 8, Infinity]);
  });

  test('duplicates come last, and are measured from the last one kept', () => {
    const members = rated([
      [0, 1],
      [0.4, 1],
      [0.8, 1],
      [9, 9],
    ]);
    expect(ids(members.toSorted(order(members).compare))).toEqual([0, 2, 3, 1]);
    expect(ids(members.toSorted(byRankAndCrowding(members).compare))).toEqual([0, 1, 2, 3]);
  });

  test('nsga2Survival cuts the most crowded, and ε thins a box', () => {
    const survivors = (options) => ids(cistron.nsga2Survival(options)(curve, rated([[9, 9]], 4), 3));
    expect(survivors()).toEqual([0, 3, 2]);
    expect(survivors({ epsilon: [3, 5] })).toEqual([1, 2, 0]);
  });
});

describe('reinserters', () => {
  const survivorsOf = (reinsert, parents, offspring) =>
    reinsert(rated(parents), rated(offspring, 10), parents.length, new Random(1)).map(
      ({ fitness }) => fitness[0],
    );

  test('generational keeps no parent but the elites', () => {
    expect(survivorsOf(cistron.generational(), [2, 1, 3], [9, 7, 8])).toEqual([1, 7, 8]);
    expect(survivorsOf(cistron.generational(), [2, 1, 3], [9])).toEqual([1, 9]);
  });

  test('steadyState replaces losers, even by worse children', () => {
    expect(survivorsOf(cistron.steadyState({ tournament: 50 }), [1, 5, 3], [0, 9])).toEqual([1, 0, 9]);
  });

  test.each(['keepBest', 'replaceWorst', 'displaceWorse'])(
    '%s follows its order, and has no bound',
    (name) => {
      const reinsert = ORDERED[name]({ order: { compare: (a, b) => cistron.byFitness.compare(b, a) } });
      expect(survivorsOf(reinsert, [1, 5], [0, 4])).toEqual([5, 4]);
      expect(reinsert.bound).toBeUndefined();
    },
  );
});

test.each([
  [{ comparisonFactor: 0.25 }, [2, 6], 4.9, 5],
  [{ comparisonFactor: 0.25, ties: true }, [6, 2], 5, 5.1],
  [{ comparisonFactor: 0.3, ties: true }, [0.1, 0.1], 0.1, 0.10000000000000002],
  [{ comparisonFactor: 0 }, [2, Infinity], 1e300, Infinity],
  [{ comparisonFactor: 0.5, ties: true }, [2, Infinity], 1e300, Infinity],
  [{}, [2, Infinity], 1.9, 2],
  [{}, [Infinity, Infinity], 1e300, Infinity],
  [{ comparisonFactor: 0 }, [3], 2.9, 3],
])('betterThanParents(%j) of %j passes %d but not %d', (options, parents, good, bad) => {
  const passes = (value) => cistron.betterThanParents(options)({ fitness: [value], parents: rated(parents) });
  expect([passes(good), passes(bad)]).toEqual([true, false]);
});

test.each([
  [() => cistron.rank({ pressure: 3 }), /"pressure" must be a number from 1 to 2/],
  [() => cistron.tournament(2, { order: 'size' }), /"order" must be an Ord/],
  [() => cistron.keepBest({ distinkt: true }), /Did you mean "distinct"/],
  [() => cistron.steadyState({ tournament: 0 }), /"tournament" must be/],
  [() => cistron.nsga2Survival({ epsilon: -1 }), /"epsilon" must be/],
  [() => nonDominatedFronts(rated([[1, 2]]), { epsilon: [1] }), /one number for each/],
  [() => cistron.betterThanParents({ comparisonFactor: 2 }), /"comparisonFactor" must be/],
  [() => cistron.select({ donor: cistron.uniform() }), /"root" must be a function/],
  [() => cistron.epsilonLexicase()({ members: rated([1]) }), /keepErrors: true/],
])('bad input is refused by name: %#', (attempt, message) => {
  expect(attempt).toThrow(cistron.InputError);
  expect(attempt).toThrow(message);
});
