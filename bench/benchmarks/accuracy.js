import { cistron } from '../commands.js';
import { NO_DATA, publicTable, records } from '../data.js';
import { mean, median } from '../statistics.js';
import { shuffled, written } from '../tables.js';

const SPLITS = [1, 2, 3];
const MOST_ROWS = 10_000;

export const title =
  "test R² of `fit` in 10 s, and XGBoost's as recorded on other random splits; below 0 counts as 0";
export const obstacle = NO_DATA;

export async function* measure(scale) {
  const sets = [];
  for (const { name, kind, ...recorded } of records('real', 'xgboost.csv')) {
    const columns = publicTable('real', name);
    const { length } = columns.target;
    const cut = Math.floor(0.75 * length);
    const flags = {
      target: 'target',
      train: `0:${Math.min(cut, MOST_ROWS)}`,
      test: `${cut}:${length}`,
      threads: 2,
      timelimit: 10 * scale,
    };
    const runs = [];
    for (const seed of SPLITS) runs.push(await cistron(['fit', written(shuffled(columns, seed))], flags));
    const ours = mean(runs.map(({ test }) => Math.max(test.r2, 0)));
    const theirs = mean(Object.values(recorded).map((score) => Math.max(score, 0)));
    sets.push({ kind, ours, theirs, size: median(runs.map(({ size }) => size)) });
    yield `${name.padEnd(32)}${ours.toFixed(3)}  XGBoost ${theirs.toFixed(3)}  size ${sets.at(-1).size}`;
  }
  for (const kind of ['real', 'synthetic']) {
    const meanOf = (field) =>
      mean(sets.filter((set) => set.kind === kind).map((set) => set[field])).toFixed(3);
    yield `${kind.padEnd(32)}${meanOf('ours')}  XGBoost ${meanOf('theirs')}`;
  }
  yield `median size ${median(sets.map(({ size }) => size))}`;
}
