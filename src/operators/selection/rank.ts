import * as t from 'io-ts';
import { numberThat } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { type OrderOptions, orderField } from '../order.js';
import type { Selector } from '../stages/select.js';
import { ranksOf } from './ranks.js';
import { roulette } from './roulette.js';

export interface RankOptions extends OrderOptions {
  /** How many times as often as the average the best is picked, from 1 to 2; 2 by default. */
  readonly pressure?: number;
}

const rankOptions = t.partial({
  ...orderField,
  pressure: numberThat('a number from 1 to 2', (value) => value >= 1 && value <= 2),
});

/** Linear ranking: weights fall evenly from `pressure` to 2 − `pressure`. Equals share their places. */
export function rank(options: RankOptions = {}): Selector {
  const { pressure = 2, order } = decode(rankOptions, options, 'the options of `rank`');
  return (population) => {
    const ranks = ranksOf(population, order);
    const equals = new Int32Array(ranks.length);
    for (const ahead of ranks) equals[ahead]++;
    const fall = (2 * pressure - 2) / Math.max(ranks.length - 1, 1);
    const weights = Array.from(ranks, (ahead) => pressure - fall * (ahead + (equals[ahead] - 1) / 2));
    return roulette(population.members, weights);
  };
}
