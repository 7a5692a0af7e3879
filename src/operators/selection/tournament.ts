import type { Selector } from '../stages/select.js';

/** Picks the best of `size` individuals drawn with replacement. */
export const tournament =
  (size: number): Selector =>
  ({ members, order }) =>
  (random) => {
    let winner = random.pick(members);
    for (let round = 1; round < size; round++) {
      const rival = random.pick(members);
      if (order.compare(rival, winner) < 0) winner = rival;
    }
    return winner;
  };
