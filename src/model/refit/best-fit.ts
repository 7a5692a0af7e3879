import { narrowed } from '../../data/problem.js';
import { Landscape, type Point } from '../../evaluation/parametric/landscape.js';
import { fromManyStarts, LONG_DESCENT } from '../../evaluation/parametric/starts.js';
import type { Random } from '../../random/random.js';
import { InputError } from '../../validation/input-error.js';
import { polished } from './polish.js';

const MOST_ROWS_FOR_STARTS = 1024;

/** The best point of many starts, which are tried on a sample if there are many rows. */
export async function bestFit(
  whole: Landscape,
  random: Random,
  signal?: AbortSignal,
): Promise<Point & { readonly rounds: number; readonly evaluations: number }> {
  const { formula, problem, loss } = whole;
  let rounds = 0;
  let evaluations = 0;

  async function searched(landscape: Landscape): Promise<Point[]> {
    const points = [];
    for (const point of fromManyStarts(landscape, random)) {
      points.push(point);
      // A signal can only arrive between tasks.
      if (signal) await new Promise((resume) => setTimeout(resume));
      if (signal?.aborted) break;
    }
    rounds += points.length - 1;
    return points;
  }

  let best: Point | undefined;
  if (problem.rows > MOST_ROWS_FOR_STARTS) {
    const rows = random.permutation(problem.rows).subarray(0, MOST_ROWS_FOR_STARTS);
    const sample = new Landscape(formula, narrowed(problem, rows), loss);
    // The sample's best may fail on other rows, so each earlier best has its chance.
    best = [...new Set(await searched(sample))]
      .map(({ values }) => whole.at(values))
      .reduce((a, b) => (b.error <= a.error ? b : a));
    best = whole.descend(best, LONG_DESCENT);
    evaluations = Math.round((sample.passes * rows.length) / problem.rows);
  }
  if (!best || best.error === Infinity) best = (await searched(whole)).at(-1) as Point;
  if (best.error === Infinity) {
    throw new InputError(
      'No values were found for which the formula and its loss are defined on every training row. Check the formula and the bounds, or give a start.',
    );
  }
  return { ...polished(whole, best), rounds, evaluations: evaluations + whole.passes };
}
