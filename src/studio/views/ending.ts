import type { FitResult, RunSummary } from '../../algorithms/result.js';

const STOPS: Readonly<Record<string, string>> = {
  generations: 'Reached the last generation',
  evaluations: 'Spent the budget',
  timelimit: 'Reached the time limit',
  aborted: 'Interrupted',
  failed: 'Lost its workers',
  stagnation: 'Stopped improving',
  exhausted: 'Tried all that it can',
  pressure: 'Stopped finding better children',
  starts: 'Tried all its starts',
  exact: 'Found an exact fit',
  constant: 'Found nothing to explain',
};

/** How a search ended, in one sentence. */
export function endingOf({
  stopReason = 'aborted',
  train,
  seconds,
  generations,
  seed,
}: RunSummary & Pick<FitResult, 'train'>): string {
  const hasTooFewRows = stopReason === 'exact' && (train.r2 ?? 1) < 1 - 1e-9;
  const what = hasTooFewRows ? 'Ran out of rows to tell formulas apart' : (STOPS[stopReason] ?? stopReason);
  return `${what} after ${seconds.toFixed(1)} s, in generation ${generations} of seed ${seed}.`;
}
