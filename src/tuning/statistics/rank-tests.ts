import { normal } from 'jstat';

const sum = (values: readonly number[]) => values.reduce((all, value) => all + value, 0);

/** Ranks from 1, where ties share their mean, and the sum of t³ − t over the groups of t ties. */
function ranked(values: readonly number[]) {
  const sorted = values.toSorted((a, b) => a - b || 0);
  const places = Map.groupBy(sorted.keys(), (at) => sorted[at]);
  const rankOf = (value: number) => {
    const own = places.get(value) as number[];
    return own[0] + (own.length + 1) / 2;
  };
  return {
    ranks: values.map(rankOf),
    ties: sum([...places.values()].map(({ length }) => length ** 3 - length)),
  };
}

const twoSided = (z: number) => Math.min(1, 2 * normal.cdf(-z, 0, 1));

/** With more pairs the normal approximation is as good. */
const MOST_EXACT_PAIRS = 50;

/** The two-sided p-value of Wilcoxon's signed-rank test. Equal pairs are left out. It is exact up to 50 pairs, ties included. */
export function signedRankTest(first: readonly number[], second: readonly number[]): number {
  const gaps = first.flatMap((value, at) => (value === second[at] ? [] : value - second[at]));
  const { length: n } = gaps;
  const { ranks, ties } = ranked(gaps.map(Math.abs));
  const above = sum(ranks.filter((_, at) => gaps[at] > 0));
  const lesser = Math.min(above, sum(ranks) - above);
  if (n > MOST_EXACT_PAIRS)
    return twoSided((sum(ranks) / 2 - lesser) / Math.sqrt((n * (n + 1) * (2 * n + 1)) / 24 - ties / 48));
  // The chance of each sum under random signs. Doubled ranks are whole.
  let chances = new Float64Array(2 * lesser + 1).fill(1, 0, 1);
  for (const rank of ranks)
    chances = chances.map((chance, total, all) => (chance + (all[total - 2 * rank] ?? 0)) / 2);
  return Math.min(1, 2 * sum([...chances]));
}

/**
 * Mann and Whitney's test of two unpaired samples, by the normal approximation with corrections for ties and continuity.
 * `a12` is Vargha and Delaney's effect size: the chance that a value of the first is above one of the second.
 */
export function rankSumTest(first: readonly number[], second: readonly number[]): { p: number; a12: number } {
  const [m, n] = [first.length, second.length];
  const { ranks, ties } = ranked([...first, ...second]);
  const wins = sum(ranks.slice(0, m)) - (m * (m + 1)) / 2;
  const variance = ((m * n) / 12) * (m + n + 1 - ties / ((m + n) * (m + n - 1)));
  return {
    p: variance > 0 ? twoSided((Math.abs(wins - (m * n) / 2) - 0.5) / Math.sqrt(variance)) : 1,
    a12: wins / (m * n),
  };
}

/** Holm's correction of p-values for their number, in their own order. */
export function holm(values: readonly number[]): number[] {
  const corrected: number[] = [];
  let highest = 0;
  for (const [rank, at] of [...values.keys()].sort((a, b) => values[a] - values[b]).entries()) {
    highest = Math.max(highest, Math.min(1, (values.length - rank) * values[at]));
    corrected[at] = highest;
  }
  return corrected;
}
