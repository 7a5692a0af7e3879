import { lastValueFrom, type Observable, tap } from 'rxjs';
import type { DataSummary, Split } from '../data/split.js';
import type { Tree } from '../encoding/tree.js';
import type { Loss } from '../evaluation/losses.js';
import { memoised } from '../math/memoised.js';
import type { Fitted } from '../model/front.js';
import { rowsFor } from '../model/rows.js';
import type { Snapshot } from '../streams/state.js';
import { WorkerError } from '../streams/threads/worker-error.js';
import type { Finisher } from './finishing.js';
import { type FitResult, fitResult, type RunSummary, type ScoredFormula, scoredFormula } from './result.js';

/** How far a search of any kind has got. */
export interface Standing {
  readonly seed: number;
  readonly generation: number;
  readonly evaluations: number;
  readonly seconds: number;
  /** Only on the last one. */
  readonly stopReason?: string;
  /** What was read. */
  readonly data?: DataSummary;
}

/** A search after one generation. Formulas and scores are worked out only when they are read. */
export interface Progress extends Standing {
  /** Absent if the target never changes, since there is then no search. */
  readonly snapshot?: Snapshot<Tree>;
  /** The fittest formula so far, not yet tidied. It is the same object until a better one appears. */
  readonly best: ScoredFormula;
  /** The most accurate formula of each size so far, not yet tidied, the smallest first. */
  readonly front: readonly ScoredFormula[];
  /** The result as it stands. It tidies and scores the whole front. */
  result(): FitResult;
}

export interface Report {
  readonly seed: number;
  readonly startedAt: number;
  readonly loss: Loss;
  readonly finisher: Finisher;
  /** The `performance.now()` after which tidying does only what it must, for a run that ends now for this reason. */
  deadline(stopReason?: string): number;
}

export function summaryOf({
  seed,
  generation,
  evaluations,
  stopReason,
  seconds,
  snapshot,
}: Standing & { readonly snapshot?: Snapshot }): RunSummary {
  const { meanSize: meanLength = 1, resumedFrom, checkpointFailure } = snapshot ?? {};
  return {
    seed,
    generations: generation,
    evaluations,
    meanLength,
    stopReason,
    resumedFrom,
    checkpointFailure,
    seconds,
  };
}

export const genomesOf = (snapshot?: Snapshot<Tree>): Tree[] =>
  snapshot?.front.map(({ genome }) => genome) ?? [];

export const secondsSince = (startedAt: number): number => Math.round(performance.now() - startedAt) / 1000;

export const standingAt = (
  snapshot: Snapshot | undefined,
  { data }: Split,
  { seed, startedAt }: Pick<Report, 'seed' | 'startedAt'>,
): Standing => ({
  seed,
  generation: snapshot?.generation ?? 0,
  // A pass over some of the rows costs a fraction.
  evaluations: Math.round(snapshot?.evaluations ?? 0),
  seconds: secondsSince(startedAt),
  stopReason: snapshot ? snapshot.stopReason : 'constant',
  data,
});

/** Tidies the genomes of a front, and chooses one. */
export function finalResult(
  split: Split,
  report: Report,
  genomes: readonly Tree[],
  run: RunSummary,
): FitResult {
  const due = report.deadline(run.stopReason);
  const choice = report.finisher.finish(genomes, () => performance.now() > due);
  return fitResult(choice, split, report.loss, () => ({ ...run, seconds: secondsSince(report.startedAt) }));
}

/** Turns the snapshots of one run into progress. */
export function reporter(split: Split, report: Report): (snapshot?: Snapshot<Tree>) => Progress {
  const { finisher } = report;
  const described = memoised((one: Fitted) => scoredFormula(one, rowsFor(split, one.model.tree)?.test));
  return (snapshot) => {
    const progress: Progress = {
      ...standingAt(snapshot, split, report),
      snapshot,
      get best() {
        return described(finisher.leader(genomesOf(snapshot)));
      },
      get front() {
        return finisher.drafts(genomesOf(snapshot)).map((one) => described(one));
      },
      result: () => finalResult(split, report, genomesOf(snapshot), summaryOf(progress)),
    };
    return progress;
  };
}

/** A search's result. If its workers keep dying, the `WorkerError` has the `result` so far. */
export async function resultOf<Result>(search: Observable<{ result(): Result }>): Promise<Result> {
  let latest: { result(): Result } | undefined;
  const remembering = tap((progress: { result(): Result }) => {
    latest = progress;
  });
  try {
    return (await lastValueFrom(search.pipe(remembering))).result();
  } catch (error) {
    throw error instanceof WorkerError ? Object.assign(error, { result: latest?.result() }) : error;
  }
}

/** The time limit for the next of several searches, which share equally what is left of the whole. */
export function shareOfTime(
  timeLimit: number | undefined,
  startedAt: number,
  searchesLeft: number,
): number | undefined {
  const spent = secondsSince(startedAt);
  return timeLimit && Math.min(spent + (timeLimit - spent) / searchesLeft, timeLimit);
}
