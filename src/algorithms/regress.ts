import * as t from 'io-ts';
import { defer, identity, map, type Observable, of } from 'rxjs';
import type { Problem } from '../data/problem.js';
import type { Split } from '../data/split.js';
import { parse } from '../encoding/parse.js';
import type { Tree } from '../encoding/tree.js';
import { spreadOf } from '../evaluation/statistics.js';
import { CRITERIA } from '../model/criteria.js';
import { sampleOf } from '../model/sample.js';
import { standardised } from '../model/standardised.js';
import type { Space } from '../operators/space.js';
import type { TemplateSpace } from '../operators/template/template-space.js';
import type { TreeSpace } from '../operators/tree-space.js';
import { DEFAULT_SEED } from '../random/random.js';
import type { Algorithm } from '../streams/algorithm.js';
import { evolve } from '../streams/evolve.js';
import type { RunOptions } from '../streams/run-options.js';
import { keyOf, positive, satisfying, trueOrFalse, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { FieldError } from '../validation/field-error.js';
import { type FinishingOptions, finisher, refits } from './finishing.js';
import { asProbabilities, LOGISTIC_SIZE } from './probabilities.js';
import { type Progress, type Report, reporter } from './progress.js';
import { templateFinisher } from './template-finishing.js';
import { withUnits } from './with-units.js';

export interface RegressOptions<G = Tree>
  extends Omit<RunOptions<G, unknown>, 'problem'>,
    Omit<FinishingOptions, 'start'> {
  /** The `performance.now()` from which `timeLimit` and `seconds` count. By default, that of subscribing. */
  readonly startedAt?: number;
  /** Searches on inputs of mean 0 and deviation 1. Formulas are still in the columns' own units. */
  readonly standardize?: boolean;
  /** Searches on a sample of this many rows, if there are more. Scores still come from all. */
  readonly searchRows?: number;
  /** With `tidy`, a formula that the result is at least as accurate as, once it is tuned. */
  readonly start?: string;
}

/** More rows than this would not change the shape of a formula, only the last digits of its constants. */
export const SEARCH_ROWS = 20_000;

const ownOptions = t.partial({
  tidy: satisfying(
    'true, false, "simplify" or "numbers"',
    (tidy) => tidy === 'simplify' || tidy === 'numbers' || trueOrFalse.is(tidy),
  ),
  probability: trueOrFalse,
  shrink: trueOrFalse,
  choose: keyOf(CRITERIA),
  maxSize: wholeNumber(1),
  standardize: trueOrFalse,
  searchRows: wholeNumber(1),
  timeLimit: positive,
});

/** About what it takes to score a whole front in 64 bits. */
const SCORING_SECONDS_PER_ROW = 2e-6;
const TIDYING = { seconds: 0.08, share: 0.05, mostSeconds: 2, afterAbort: 0.4 };
/** A search that is short for its data leaves a short front, which is finished sooner. */
const MOST_TIME_FOR_FINISHING = 0.3;
const SHORTEST_SEARCH = 0.001;

/** Cuts what is left of a time limit into the search, tidying and the final scoring. */
function timetable(limit: number, startedAt: number, rows: number, tidy: boolean) {
  const left = limit - (performance.now() - startedAt) / 1000;
  const scoring = rows * SCORING_SECONDS_PER_ROW + (tidy ? TIDYING.seconds / 2 : 0);
  const tidying = tidy ? Math.min(TIDYING.seconds + TIDYING.share * left, TIDYING.mostSeconds) : 0;
  const search = left - Math.min(scoring + tidying, left * MOST_TIME_FOR_FINISHING);
  return { search: Math.max(search, SHORTEST_SEARCH), tidyBy: startedAt + 1000 * (limit - scoring) };
}

/** What a search of a split needs before it starts, and what turns its genomes into formulas. */
export function preparation<G>(
  algorithm: { space(problem: Problem): TreeSpace },
  split: Split,
  options: RegressOptions<G>,
) {
  const {
    tidy = true,
    probability,
    shrink,
    choose,
    maxSize,
    standardize,
    searchRows,
    start,
    ...rest
  } = options;
  const { startedAt = performance.now(), seed = DEFAULT_SEED, timeLimit, ...run } = rest;
  decode(
    ownOptions,
    { tidy, probability, shrink, choose, maxSize, standardize, searchRows, timeLimit },
    'the options',
  );
  const { train } = split;
  const sample = sampleOf(train, searchRows ?? Infinity);
  const { problem, restore } = standardize ? standardised(sample) : { problem: sample, restore: identity };
  const space = algorithm.space(problem);
  const times =
    timeLimit === undefined ? undefined : timetable(timeLimit, startedAt, train.rows, refits(tidy));
  const startTree = start === undefined ? undefined : parse(start, space.vocabulary);
  const room = maxSize && probability ? maxSize - LOGISTIC_SIZE : maxSize;
  if (room !== undefined && room < 1)
    throw new FieldError(
      'the options',
      'maxSize',
      `must be at least ${LOGISTIC_SIZE + 1} for a probability.`,
    );
  if (standardize && (space.laws || 'template' in space))
    throw new FieldError(
      'the options',
      'standardize',
      'would change the inputs that rules and templates speak of.',
    );
  const finishing = { split, sample, space, restore, tidy, shrink, choose, maxSize: room, start: startTree };
  const bare =
    'template' in space ? templateFinisher(finishing, space as TemplateSpace) : finisher(finishing);
  const plain = space.laws?.units ? withUnits(bare, space.laws.units) : bare;
  const report: Report = {
    seed,
    startedAt,
    loss: space.loss,
    finisher: probability ? asProbabilities(plain, split) : plain,
    deadline: (reason) =>
      Math.min(
        times?.tidyBy ?? Infinity,
        reason === 'aborted' ? performance.now() + 1000 * TIDYING.afterAbort : Infinity,
      ),
  };
  return { space, report, run: { ...run, problem, seed, timeLimit: times?.search } };
}

/**
 * Runs any algorithm over trees, derivations or programs on a split's training rows, and reports its formulas as `fit` does.
 *
 * @example
 * const last = await lastValueFrom(regress(algorithm, split(table), { generations: 50 }));
 * console.log(last.result().formula);
 */
export const regress = <G extends Tree, S extends TreeSpace & Space<G>>(
  algorithm: Algorithm<G, S>,
  split: Split,
  options: RegressOptions<G> = {},
): Observable<Progress> =>
  defer(() => {
    const { report, run } = preparation(algorithm, split, options);
    const progressOf = reporter(split, report);
    const { target, weights } = split.train;
    if (spreadOf(target.values, weights).deviation === 0) return of(progressOf());
    return evolve(algorithm, run).pipe(map((snapshot) => progressOf(snapshot)));
  });
