import type { Progress } from '../algorithms/progress.js';

/** Each moment of a history is this many times later than the one before. */
const SPACING = 1.08;

export interface Moment {
  readonly seconds: number;
  readonly rmse: number;
}

/** The history with this moment too, if it is due. Scoring the best of every generation would slow a search. */
export function extended(
  history: readonly Moment[],
  progress: Omit<Progress, 'result'>,
  earlierSeconds = 0,
): readonly Moment[] {
  const seconds = earlierSeconds + progress.seconds;
  const isDue = progress.stopReason !== undefined || seconds >= SPACING * (history.at(-1)?.seconds ?? 0);
  return isDue ? [...history, { seconds, rmse: progress.best.train.rmse ?? Number.NaN }] : history;
}
