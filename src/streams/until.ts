import { wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import type { StopRule } from './algorithm.js';
import type { State } from './state.js';

/** Ends a run whose best has not improved by a thousandth for this many generations. */
export function stagnation(generations: number): StopRule {
  if (generations !== Infinity) decode(wholeNumber(1), generations, 'the generations of `stagnation`');
  return ({ generation, improvedAt }) => (generation - improvedAt >= generations ? 'stagnation' : undefined);
}

/** Ends a run at the first of several rules. */
export const firstOf =
  <G>(...rules: StopRule<G>[]): StopRule<G> =>
  (state) =>
    rules.map((rule) => rule(state)).find((reason) => reason !== undefined);

/** For `restart`: the population has gone without gaining a hundredth for this long, and for as long as it was gaining. */
export const stalled =
  (generations: number) =>
  ({ generation, epoch: { startedAt, improvedAt } }: State): boolean =>
    generation - improvedAt >= Math.max(generations, improvedAt - startedAt);

/** As a share of the target's variance, an error this small is the rounding of 64 bits. */
const EXACT = 1e-25;

/** Ends a run once an exact fit has gone this many generations without a shorter one turning up. */
export const exactFit =
  (generations = 0): StopRule =>
  ({ generation, front }) => {
    const shortest = front.find(({ fitness }) => fitness[0] < EXACT);
    return shortest && generation - shortest.born >= generations ? 'exact' : undefined;
  };
