import { Worker } from 'node:worker_threads';
import { builtIn, builtInWorker, evolve, InputError } from 'cistron';
import { firstValueFrom, lastValueFrom, skip, skipWhile, tap } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { sampledProblem } from './fixtures/sampled-problem.js';
import { oneMax, searches, searchesWorker } from './fixtures/searches.js';
import { savedBy, snapshotsOf } from './fixtures/snapshots.js';

const bits = { length: 40 };
const noisy = sampledProblem(1100, (x, y, random) => x * Math.sin(2 * y) + 0.1 * random.normal(), {
  weighted: true,
});
const exact = sampledProblem(100, (x, y) => x * y + 2 * x);

/** A source of workers that tells what they did, and when the last of them has ended. */
function watchedWorkers(url = searchesWorker) {
  const exits = [];
  const busy = new Set();
  function worker() {
    const thread = new Worker(url);
    thread.on('message', ({ type }) => type === 'bred' && busy.add(thread));
    exits.push(new Promise((resolve) => thread.on('exit', resolve)));
    return thread;
  }
  return { worker, busy, ended: async () => (await Promise.all(exits)).length };
}

test.each([
  [
    'gp',
    builtIn.gp({ populationSize: 100, poolSize: 100 }),
    builtInWorker,
    { problem: noisy, generations: 15 },
  ],
  [
    'discovery, to a budget',
    builtIn.discovery({ maxLength: 20 }),
    builtInWorker,
    { problem: noisy, evaluations: 5001 },
  ],
  [
    "a user's recipe, from 32 to 64 bits",
    searches.regression(),
    searchesWorker,
    { problem: exact, generations: 16, seed: 3 },
  ],
  [
    'bits, through stages that drop, multiply and delay',
    searches.staged({ stages: ['multiply', 'delay', 'drop'] }),
    searchesWorker,
    { problem: bits, generations: 12 },
  ],
])('%s: one result inline and on 3 workers', async (_, algorithm, url, options) => {
  const saved = savedBy(algorithm, options.problem);
  const inline = (await snapshotsOf(algorithm, options)).map(saved);
  const { worker, busy, ended } = watchedWorkers(url);
  const snapshots = await snapshotsOf(algorithm, { ...options, worker, threads: 3, offload: true });
  expect(snapshots.map(saved)).toEqual(inline);
  expect([await ended(), busy.size > 0]).toEqual([3, true]);
});

test('workers that join in mid-run, and a state resumed on them, change nothing', async () => {
  const algorithm = searches.oneMax();
  const saved = savedBy(algorithm, bits);
  const { state: from } = await lastValueFrom(evolve(algorithm, { problem: bits, generations: 5 }));
  const { worker, busy } = watchedWorkers();
  const run = evolve(algorithm, { problem: bits, from, worker, threads: 3 });
  const joined = await firstValueFrom(
    run.pipe(
      skipWhile(() => busy.size < 2),
      skip(3),
    ),
  );
  const inline = await lastValueFrom(evolve(algorithm, { problem: bits, generations: joined.generation }));
  expect(saved(joined)).toBe(saved(inline));
});

describe('every worker ends', () => {
  const on = (worker) => ({ problem: bits, worker, threads: 2, offload: true });

  test('on unsubscribing', async () => {
    const { worker, ended } = watchedWorkers();
    await firstValueFrom(evolve(searches.oneMax(), on(worker)).pipe(skip(3)));
    expect(await ended()).toBe(2);
  });

  test('on unsubscribing while they start', async () => {
    const { worker, ended } = watchedWorkers();
    evolve(searches.oneMax(), on(worker)).subscribe().unsubscribe();
    expect(await ended()).toBe(2);
  });

  test('when a recipe throws, and the caller gets that error as it does inline', async () => {
    const { worker, ended } = watchedWorkers();
    for (const options of [{ problem: bits }, on(worker)])
      await expect(snapshotsOf(searches.throwing(), options)).rejects.toThrow(
        new RangeError('The sensor is offline.'),
      );
    expect(await ended()).toBe(2);
  });

  test('at a time limit inside a generation', async () => {
    const { worker, ended } = watchedWorkers();
    const last = await lastValueFrom(evolve(searches.endless(), { ...on(worker), timeLimit: 1 }));
    expect([last.stopReason, last.state.generation < 1, await ended()]).toEqual(['timelimit', true, 2]);
  });

  test('on an abort inside a generation', async () => {
    const { worker, ended } = watchedWorkers();
    const controller = new AbortController();
    const run = evolve(searches.endless(), { ...on(worker), signal: controller.signal });
    const last = await lastValueFrom(run.pipe(tap(() => setTimeout(() => controller.abort(), 50))));
    expect([last.stopReason, last.state.generation, await ended()]).toEqual(['aborted', 0, 2]);
  });

  test.each([
    ['serves other algorithms', builtInWorker, 'serves no "oneMax"'],
    ['serves nothing', new URL('./fixtures/bit-strings.js', import.meta.url), 'must call `serve`'],
    ['is missing', new URL('./fixtures/missing.js', import.meta.url), 'missing.js'],
  ])('when their module %s', async (_, url, message) => {
    const { worker, ended } = watchedWorkers(url);
    await expect(snapshotsOf(searches.oneMax(), on(worker))).rejects.toThrow(message);
    expect(await ended()).toBe(2);
  });
});

test('workers get the options as they were when the algorithm was made', async () => {
  const options = { populationSize: 30, poolSize: 30, maxLength: 5 };
  const algorithm = builtIn.gp(options);
  options.maxLength = 25;
  const run = { problem: exact, generations: 1, worker: builtInWorker, threads: 1, offload: true };
  const { population } = await lastValueFrom(evolve(algorithm, run));
  expect(Math.max(...population.map(({ size }) => size))).toBe(5);
});

test('an InputError in a worker stays one', () =>
  expect(
    snapshotsOf(searches.oneMax(), { problem: bits, worker: builtInWorker, threads: 1, offload: true }),
  ).rejects.toBeInstanceOf(InputError));

test('an algorithm that no module serves is refused a worker', () =>
  expect(snapshotsOf(oneMax(), { problem: bits, worker: searchesWorker, threads: 2 })).rejects.toThrow(
    '`serve`',
  ));
