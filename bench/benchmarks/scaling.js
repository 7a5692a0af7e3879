import { cistron } from '../commands.js';
import { growth } from '../speed-up.js';
import { generated, written } from '../tables.js';

const LIMIT = 11;
const BASE = { rows: 10_000, inputs: 10, population: 1000, length: 50 };

export const title = 'the time and memory of `cistron gp` on one thread, when one size grows tenfold';

function run({ rows, inputs, population, length }, generations) {
  const table = { dataset: written(generated(rows, inputs)), target: 'y', train: `0:${rows}` };
  const sizes = {
    'population-size': population,
    'pool-size': population,
    maxlength: length,
    maxdepth: length,
  };
  return cistron(
    ['gp'],
    { ...table, ...sizes, generations, evaluations: 1e9, threads: 1, seed: 1 },
    { memory: true },
  );
}

export async function* measure(scale) {
  const generations = Math.ceil(40 * scale);
  const base = await run(BASE, generations);
  for (const [name, size] of Object.entries(BASE)) {
    const { wall, megabytes } = await run({ ...BASE, [name]: 10 * size }, generations);
    yield `${`${10 * size} ${name}`.padEnd(18)}time ${growth(wall / base.wall, LIMIT)}   memory ${growth(megabytes / base.megabytes, LIMIT)}`;
  }
}
