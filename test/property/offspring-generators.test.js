import {
  accept,
  brood,
  evaluate,
  generational,
  mutate,
  polygenic,
  select,
  stateCodec,
  uniform,
} from 'cistron';
import { pipe, tap } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { flipOne, zeros } from './fixtures/bit-strings.js';
import { sampledProblem } from './fixtures/sampled-problem.js';
import { oneMax } from './fixtures/searches.js';
import { MODELS, selective, selectiveWorker } from './fixtures/selective-searches.js';
import { savedBy, snapshotsOf } from './fixtures/snapshots.js';

const anyParent = () => select({ root: uniform() });
const mutant = () => pipe(mutate(flipOne), evaluate(zeros));

/** The last snapshot of a run of 20 members, in which every child joins the next population. */
async function outcome(changes, limits = { generations: 1 }) {
  const algorithm = oneMax({ reinsert: generational({ elites: 0 }), ...changes });
  return (await snapshotsOf(algorithm, { problem: { length: 40 }, ...limits })).at(-1);
}

describe('offspring selection', () => {
  const selecting = (passes, offspringSelection) => ({
    recipe: pipe(anyParent(), mutant(), accept(passes)),
    offspringSelection,
  });
  const everyFourth = ({ context }) => context.index % 4 === 3;

  test.each([
    [1, 80, 0],
    [0.5, 40, 10],
    [0, 0, 20],
  ])('a success ratio of %d takes %d tries, and %d children fill up', async (successRatio, tries, fill) => {
    const { population, evaluations, selectionPressure } = await outcome(
      selecting(everyFourth, { successRatio }),
    );
    expect([evaluations, selectionPressure]).toEqual([20 + tries + fill, tries / 20]);
    expect(new Set(population.map(({ id }) => id)).size).toBe(20);
  });

  test('rounding does not raise the quota', async () => {
    const { selectionPressure } = await outcome({
      ...selecting(() => true, { successRatio: 0.55 }),
      populationSize: 100,
    });
    expect(selectionPressure).toBe(0.55);
  });

  test('the maximum pressure ends the run, with the children found so far', async () => {
    const last = await outcome(selecting(everyFourth, { maxPressure: 2.5 }), {});
    expect(last).toMatchObject({ stopReason: 'pressure', generation: 1, evaluations: 70 });
    expect(last.population).toHaveLength(12);
  });

  test('thousands of fruitless rounds still end in order', async () => {
    const last = await outcome({ ...selecting(() => false, {}), poolSize: 1 }, {});
    expect(last).toMatchObject({ stopReason: 'pressure', evaluations: 2020 });
    expect(last.population).toHaveLength(20);
  });

  test.each([55, 60, 65])('a budget of %d cuts the generation short', async (evaluations) => {
    const last = await outcome(selecting(everyFourth, { successRatio: 0.5 }), { evaluations });
    expect(last).toMatchObject({ stopReason: 'evaluations', evaluations, state: { generation: 0 } });
  });
});

test('newcomers join the offspring, past acceptance', async () => {
  const recipe = pipe(
    anyParent(),
    mutant(),
    accept(() => false),
  );
  const { population, evaluations } = await outcome({ recipe, newcomers: 3 });
  expect(population.map(({ born, origin }) => [born, origin.parents])).toEqual(Array(3).fill([1, []]));
  expect(evaluations).toBe(43);
});

test.each([
  ['brood', (stages) => pipe(anyParent(), brood(5, stages)), true],
  ['polygenic', (stages) => polygenic(5, pipe(anyParent(), stages)), false],
])('%s pays for all and keeps the best of each slot', async (_, recipeOf, shareParents) => {
  const broods = Array.from({ length: 20 }, () => []);
  const note = tap((child) => child.context.generation > 0 && broods[child.context.index].push(child));
  const { population, evaluations } = await outcome({ recipe: recipeOf(pipe(mutant(), note)) });
  const bests = broods.map((children) => Math.min(...children.map(({ fitness }) => fitness[0])));
  expect(population.map(({ fitness }) => fitness[0])).toEqual(bests.sort((a, b) => a - b));
  expect(evaluations).toBe(20 + 100);
  expect(broods.every((all) => new Set(all.map(({ parents }) => parents[0])).size === 1)).toBe(shareParents);
});

test.each(Object.keys(MODELS))('%s: one result inline, and resumed on threads', async (model) => {
  const problem = sampledProblem(50, (x, y, random) => x * Math.sin(2 * y) + 0.1 * random.normal());
  const algorithm = selective({ model });
  const saved = savedBy(algorithm, problem);
  const codec = stateCodec(algorithm.space(problem));
  const options = { problem, generations: 6, evaluations: 500 };
  const inline = await snapshotsOf(algorithm, options);
  const from = codec.decode(JSON.parse(saved(inline[0]))).right;
  const threaded = await snapshotsOf(algorithm, {
    ...options,
    from,
    worker: selectiveWorker,
    threads: 2,
    offload: true,
  });
  expect(inline.length).toBeGreaterThan(3);
  expect(threaded.map(saved)).toEqual(inline.slice(1).map(saved));
});
