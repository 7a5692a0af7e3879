import { beta } from 'jstat';

/** A value with its 95% confidence interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

const TAIL = 0.025;

/** The bounds are order statistics, which assume no distribution. Fewer than six values give none. */
export function medianOf(values: readonly number[]): Estimate {
  const sorted = values.toSorted((a, b) => a - b || 0);
  const { length } = sorted;
  // The chance that the median lies below the kth value.
  const isSafe = (k: number) => beta.cdf(0.5, length - k + 1, k) <= TAIL;
  let k = 0;
  while (2 * (k + 1) <= length && isSafe(k + 1)) k++;
  return {
    value: sorted[(length - 1) >> 1] / 2 + sorted[length >> 1] / 2,
    low: sorted[k - 1] ?? -Infinity,
    high: sorted[length - k] ?? Infinity,
  };
}

/** With Clopper and Pearson's bounds. */
export const shareOf = (successes: number, trials: number): Estimate => ({
  value: successes / trials,
  low: successes === 0 ? 0 : beta.inv(TAIL, successes, trials - successes + 1),
  high: successes === trials ? 1 : beta.inv(1 - TAIL, successes + 1, trials - successes),
});
