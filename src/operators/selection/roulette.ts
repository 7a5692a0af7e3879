import type { Random } from '../../random/random.js';

/** Picks an item in proportion to its weight, in O(log n). The weights' sum must be finite and above 0. */
export function roulette<T>(items: readonly T[], weights: readonly number[]): (random: Random) => T {
  let total = 0;
  const ends = Float64Array.from(weights, (weight) => (total += weight));
  return (random) => {
    const ball = random.uniform() * total;
    let low = 0;
    let high = ends.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle] <= ball) low = middle + 1;
      else high = middle;
    }
    return items[low];
  };
}
