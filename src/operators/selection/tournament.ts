import * as t from 'io-ts';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { type OrderOptions, orderField } from '../order.js';
import type { Selector } from '../stages/select.js';
import { ranksOf } from './ranks.js';

const tournamentOptions = t.partial(orderField);

/** Picks the best of `size` individuals drawn with replacement. */
export function tournament(size: number, options: OrderOptions = {}): Selector {
  decode(wholeNumber(1), size, 'the size of a tournament');
  const { order } = decode(tournamentOptions, options, 'the options of `tournament`');
  return (population) => {
    const ranks = ranksOf(population, order);
    return (random) => {
      let winner = random.below(ranks.length);
      for (let round = 1; round < size; round++) {
        const rival = random.below(ranks.length);
        if (ranks[rival] < ranks[winner]) winner = rival;
      }
      return population.members[winner];
    };
  };
}
