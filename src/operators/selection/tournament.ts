import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Selector } from '../stages/select.js';

/** Picks the best of `size` individuals drawn with replacement. */
export function tournament(size: number): Selector {
  decode(wholeNumber(1), size, 'the size of a tournament');
  return ({ members, order }) =>
    (random) => {
      let winner = random.pick(members);
      for (let round = 1; round < size; round++) {
        const rival = random.pick(members);
        if (order.compare(rival, winner) < 0) winner = rival;
      }
      return winner;
    };
}
