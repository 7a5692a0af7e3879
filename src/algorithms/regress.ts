import { defer, identity, map, type Observable, of } from 'rxjs';
import type { Split } from '../data/split.js';
import type { Tree } from '../encoding/tree.js';
import { spreadOf } from '../evaluation/statistics.js';
import { standardised } from '../model/standardised.js';
import { DEFAULT_SEED } from '../random/random.js';
import type { Algorithm } from '../streams/algorithm.js';
import { evolve } from '../streams/evolve.js';
import type { RunOptions } from '../streams/run-options.js';
import { positive } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { type Choice, type Progress, reporter } from './progress.js';

export interface RegressOptions extends Omit<RunOptions<Tree, unknown>, 'problem'> {
  /** The `performance.now()` from which `timeLimit` and `seconds` count. By default, that of subscribing. */
  readonly startedAt?: number;
  /** Which formula the result reports. The fittest by default. */
  readonly choose?: Choice;
  /** Searches on inputs of mean 0 and deviation 1. Formulas are still in the columns' own units. */
  readonly standardize?: boolean;
}

/** About what it takes to scale and score a whole front in 64 bits. */
const SCORING_SECONDS_PER_ROW = 3e-6;
/** A search that is short for its data leaves a short front, which is scored sooner. */
const MOST_TIME_FOR_SCORING = 0.25;
const SHORTEST_SEARCH = 0.001;

/** What is left of the time limit, with the final scoring set aside. */
function secondsToSearch(limit: number, startedAt: number, rows: number): number {
  const left = decode(positive, limit, 'the time limit') - (performance.now() - startedAt) / 1000;
  const scoring = Math.min(rows * SCORING_SECONDS_PER_ROW, left * MOST_TIME_FOR_SCORING);
  return Math.max(left - scoring, SHORTEST_SEARCH);
}

/**
 * Runs any algorithm over trees on a split's training rows, and reports its formulas as `fit` does.
 *
 * @example
 * const last = await lastValueFrom(regress(algorithm, split(table), { generations: 50 }));
 * console.log(last.result().formula);
 */
export const regress = (
  algorithm: Algorithm,
  split: Split,
  options: RegressOptions = {},
): Observable<Progress> =>
  defer(() => {
    const {
      startedAt = performance.now(),
      choose = 'fittest',
      seed = DEFAULT_SEED,
      standardize,
      ...run
    } = options;
    const { problem, restore } = standardize
      ? standardised(split.train)
      : { problem: split.train, restore: identity };
    const report = reporter(split, { seed, startedAt, choose, loss: algorithm.space(problem).loss, restore });
    if (spreadOf(problem.target.values, problem.weights).deviation === 0) return of(report());
    const timeLimit = run.timeLimit && secondsToSearch(run.timeLimit, startedAt, problem.rows);
    return evolve(algorithm, { ...run, problem, seed, timeLimit }).pipe(map((snapshot) => report(snapshot)));
  });
