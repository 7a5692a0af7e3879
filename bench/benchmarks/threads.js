import { deepStrictEqual } from 'node:assert';
import { builtIn, builtInWorker, evolve, fitStream, problem } from 'cistron';
import { filter, firstValueFrom, lastValueFrom, map } from 'rxjs';
import { friedman } from '../friedman.js';
import { speedUp } from '../speed-up.js';

const TARGETS = [
  [3000, 1.8],
  [250, 1.5],
];
const SECONDS = 10;
const WARM_UP_SECONDS = 1;

export const title = 'whole runs, start-up included, on one thread and on two';

const gp = (settings) => (table, options) =>
  evolve(builtIn.gp(settings), { ...options, problem: problem(table), worker: builtInWorker });

const SEARCHES = {
  'gp, constants tuned': gp({ iterations: 3 }),
  'gp, not tuned': gp({ iterations: 0 }),
  fit: (table, options) => fitStream(table, options).pipe(map(({ snapshot }) => snapshot)),
};

const stopwatch =
  (start = performance.now()) =>
  () =>
    (performance.now() - start) / 1000;

/** Runs on one thread to the first generation that ends after so many seconds. */
async function alone(search, table, seconds) {
  const elapsed = stopwatch();
  const run = search(table, { threads: 1, generations: Number.MAX_SAFE_INTEGER });
  const { state } = await firstValueFrom(run.pipe(filter(() => elapsed() >= seconds)));
  return { state, seconds: elapsed() };
}

async function inPair(search, table, generations) {
  const elapsed = stopwatch();
  const { state } = await lastValueFrom(search(table, { threads: 2, generations }));
  return { state, seconds: elapsed() };
}

export async function* measure(scale) {
  for (const [rows, target] of TARGETS) yield* compare(rows, target, scale);
}

async function* compare(rows, target, scale) {
  const table = friedman(rows);
  for (const [name, search] of Object.entries(SEARCHES)) {
    // Otherwise the first run alone would pay for warming up this thread.
    await alone(search, table, WARM_UP_SECONDS * scale);
    const one = await alone(search, table, SECONDS * scale);
    const two = await inPair(search, table, one.state.generation);
    deepStrictEqual(two.state, one.state, `"${name}" ended differently on two threads.`);
    const times = [one, two].map(({ seconds }) => `${seconds.toFixed(2).padStart(6)} s`).join(' ');
    const work = `${String(one.state.generation).padStart(5)} generations`;
    yield `${String(rows).padStart(4)} rows, ${name.padEnd(20)}${work} ${times}  equal results ${speedUp(one.seconds / two.seconds, target)}`;
  }
}
