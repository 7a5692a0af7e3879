import { builtIn, evolve, problem } from 'cistron';
import { lastValueFrom } from 'rxjs';
import { expect, test } from 'vitest';

const x = Array.from({ length: 30 }, (_, row) => row / 7 + 1);
const data = problem({ x, y: x.map((value) => Math.sin(3 * value) + value) });
const run = (options, name = 'gp') =>
  lastValueFrom(
    evolve(builtIn[name]({ populationSize: 30, poolSize: 30, ...options }), {
      problem: data,
      generations: 8,
    }),
  );
const outcome = ({ population, evaluations }) => [
  evaluations,
  ...population.map(({ fitness }) => fitness[0]),
];

test.each([
  [{ creator: 'ptc2:0.5:::20' }],
  [{ creator: 'grow::2:4' }],
  [{ femaleSelector: 'proportional' }],
  [{ maleSelector: 'random' }],
  [{ offspringGenerator: 'os:50:0.5' }],
  [{ offspringGenerator: 'brood:3' }],
  [{ offspringGenerator: 'poly:3' }],
  [{ reinserter: 'replace-worst' }],
  [{ mutators: ['shuffle:2', 'multipoint', 'removechild'] }],
  [{ objective: 'mae' }],
  [{ linearScaling: false }],
  [{ transpositionCache: true }],
  [{ localSearchProbability: 0.5 }, { iterations: 2 }],
  [{ lamarckianProbability: 0 }, { iterations: 2 }],
  [{ selectionPressure: 1 }, { offspringGenerator: 'os::1' }],
  [{ epsilon: 0.2 }, {}, 'nsga2'],
])('%j changes the search', async (option, base = {}, name = 'gp') =>
  expect(outcome(await run({ ...base, ...option }, name))).not.toEqual(outcome(await run(base, name))),
);

test('a symbolic search starts from whole numbers', async () => {
  const { population } = await run({ symbolic: true, mutationProbability: 0 });
  const values = population.flatMap(({ genome }) => [...genome.values]);
  expect(values.every(Number.isInteger)).toBe(true);
  expect(Math.max(...values)).toBe(5);
});

test('NSGA-II keeps short trees beside accurate ones', async () => {
  const [plain, pareto] = await Promise.all([run({}), run({}, 'nsga2')]);
  expect(pareto.population[0].fitness).toHaveLength(2);
  expect(pareto.population.filter(({ size }) => size < 10).length).toBeGreaterThan(0);
  expect(pareto.population.map(({ id }) => id)).not.toEqual(plain.population.map(({ id }) => id));
});
