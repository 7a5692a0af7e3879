import type { Selector } from '../stages/select.js';
import { roulette } from './roulette.js';

function weightsOf(values: readonly number[]): number[] {
  const best = values.reduce((lowest, value) => Math.min(lowest, value));
  const worst = values.reduce(
    (highest, value) => (value < Infinity ? Math.max(highest, value) : highest),
    best,
  );
  // No difference of halves overflows, and no sum of shares.
  const lead = (value: number) => worst / 2 - value / 2;
  const isGraded = lead(best) > 0 && lead(best) < Infinity;
  return values.map((value) => (isGraded ? Math.max(lead(value), 0) / lead(best) : Number(value === best)));
}

/**
 * Picks a member in proportion to its lead, in the first objective, over the worst finite one.
 * If nobody leads, or some lead infinitely, it picks among the best.
 */
export const proportional =
  (): Selector =>
  ({ members }) =>
    roulette(members, weightsOf(members.map(({ fitness }) => fitness[0])));
