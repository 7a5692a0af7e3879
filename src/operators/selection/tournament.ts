import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Selector } from '../stages/select.js';
import { ranksOf } from './ranks.js';

/** Picks the best of `size` individuals drawn with replacement. */
export function tournament(size: number): Selector {
  decode(wholeNumber(1), size, 'the size of a tournament');
  return (population) => {
    const ranks = ranksOf(population);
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
