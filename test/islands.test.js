// biome-ignore-all lint/suspicious/noFocusedTests: `fit` is our function, not a focused `it`.
import { balanced, builtIn, builtInWorker, evolve, fit, islands, problem, stateCodec } from 'cistron';
import { lastValueFrom, toArray } from 'rxjs';
import { expect, test } from 'vitest';

const table = Array.from({ length: 30 }, (_, at) => ({ a: at / 7, b: (at * at) % 11, y: Math.tan(at) }));
const data = problem(table);
const small = () => builtIn.tinygp({ populationSize: 20 });
const all = (algorithm, options) =>
  lastValueFrom(evolve(algorithm, { problem: data, ...options }).pipe(toArray()));
const last = async (algorithm, options) => (await all(algorithm, options)).at(-1);
const idsOf = ({ population }) => population.map(({ id }) => id);

test('a snapshot for each interval sums up the islands, and has the best of all', async () => {
  const snapshots = await all(islands(small(), { count: 3, interval: 4 }), { generations: 10 });
  expect(snapshots.map(({ generation }) => generation)).toEqual([0, 4, 8, 10]);
  const { best, population, evaluations, islands: each } = snapshots.at(-1);
  expect([population.length, evaluations]).toEqual([60, 3 * each[0].evaluations]);
  expect(best.fitness[0]).toBe(Math.min(...each.map(({ front }) => front.at(-1).fitness[0])));
});

test.each([
  ['ring', 1, [[3], [0], [1], [2]]],
  [
    'complete',
    1,
    [
      [1, 2, 3],
      [0, 2, 3],
      [0, 1, 3],
      [0, 1, 2],
    ],
  ],
  ['random', 1, Array(4).fill([expect.any(Number)])],
  ['complete', 0, [[], [], [], []]],
])(
  'in a %s topology with %i migrants, each island gets the best of its neighbours',
  async (topology, migrants, expected) => {
    const still = { ...small(), create: balanced({ minLength: 15 }), reinsert: (parents) => parents };
    const [, before, after] = await all(islands(still, { topology, migrants, interval: 1 }), {
      generations: 2,
    });
    const bests = before.islands.map(
      ({ population }) => population.toSorted((a, b) => a.fitness[0] - b.fitness[0])[0].hash,
    );
    expect(
      after.islands.map((island, at) =>
        [0, 1, 2, 3].filter(
          (from) => from !== at && island.population.some(({ hash }) => hash === bests[from]),
        ),
      ),
    ).toEqual(expected);
  },
);

test.each(['tinygp', 'gsgp', 'linear'])(
  '%s ends the same on threads, and from a saved state',
  async (name) => {
    const algorithm = islands(builtIn[name]({ populationSize: 20 }), {
      count: 3,
      interval: 2,
      topology: 'random',
      send: 'random',
    });
    const codec = stateCodec(algorithm.space(data));
    const whole = await last(algorithm, { evaluations: 400 });
    const saved = JSON.parse(JSON.stringify(codec.encode((await last(algorithm, { generations: 3 })).state)));
    const resumed = await last(algorithm, {
      evaluations: 400,
      from: codec.decode(saved).right,
      worker: builtInWorker,
      threads: 2,
    });
    expect([idsOf(resumed), resumed.best.fitness, resumed.stopReason]).toEqual([
      idsOf(whole),
      whole.best.fitness,
      'evaluations',
    ]);
  },
);

test('a run that is stopped before any island has begun still has a best', async () => {
  const { stopReason, best } = await last(islands(small()), { signal: AbortSignal.abort() });
  expect([stopReason, best.size > 0]).toEqual(['aborted', true]);
});

test('`fit` ends when one island is exact', async () => {
  const rows = table.map(({ a, b }) => ({ a, b, y: 2 * a * b }));
  expect(await fit(rows, { islands: 2, threads: 1 })).toMatchObject({
    formula: '2 * a * b',
    stopReason: 'exact',
  });
});
