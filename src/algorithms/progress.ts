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
import { type FitResult, fitResult, type ScoredFormula, scoredFormula } from './result.js';

/** A search after one generation. Formulas and scores are worked out only when they are read. */
export interface Progress {
  readonly generation: number;
  readonly evaluations: number;
  readonly seconds: number;
  /** Only on the last one. */
  readonly stopReason?: string;
  /** Absent if the target never changes, since there is then no search. */
  readonly snapshot?: Snapshot<Tree>;
  /** What was read. */
  readonly data?: DataSummary;
  /** The fittest formula so far, not yet tidied. It is the same object until a better one appears. */
  readonly best: ScoredFormula;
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

/** Turns the snapshots of one run into progress. */
export function reporter(
  split: Split,
  { seed, startedAt, loss, finisher, deadline }: Report,
): (snapshot?: Snapshot<Tree>) => Progress {
  const described = memoised((one: Fitted) => scoredFormula(one, rowsFor(split, one.model.tree)?.test));
  const elapsed = () => Math.round(performance.now() - startedAt) / 1000;

  return (snapshot) => {
    const {
      generation = 0,
      meanSize: meanLength = 1,
      front = [],
      resumedFrom,
      checkpointFailure,
    } = snapshot ?? {};
    // A pass over some of the rows costs a fraction.
    const evaluations = Math.round(snapshot?.evaluations ?? 0);
    const stopReason = snapshot ? snapshot.stopReason : 'constant';
    const genomes = () => front.map(({ genome }) => genome);
    return {
      generation,
      evaluations,
      seconds: elapsed(),
      stopReason,
      snapshot,
      data: split.data,
      get best() {
        return described(finisher.leader(genomes()));
      },
      result() {
        const due = deadline(stopReason);
        const choice = finisher.finish(genomes(), () => performance.now() > due);
        const run = {
          seed,
          generations: generation,
          evaluations,
          meanLength,
          stopReason,
          resumedFrom,
          checkpointFailure,
        };
        return fitResult(choice, split, loss, () => ({ ...run, seconds: elapsed() }));
      },
    };
  };
}

/** A search's result. If its workers keep dying, the `WorkerError` has the `result` so far. */
export async function resultOf(search: Observable<Progress>): Promise<FitResult> {
  let latest: Progress | undefined;
  const remembering = tap((progress: Progress) => {
    latest = progress;
  });
  try {
    return (await lastValueFrom(search.pipe(remembering))).result();
  } catch (error) {
    throw error instanceof WorkerError ? Object.assign(error, { result: latest?.result() }) : error;
  }
}
