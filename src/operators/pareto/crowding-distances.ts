import type { Rated } from '../individual.js';

/**
 * For each member of a front, the gap between its two neighbours as a share of the front's extent,
 * summed over the objectives. The ends get infinity. An extent of 0 or infinity adds nothing.
 */
export function crowdingDistances(front: readonly Rated[]): Float64Array {
  const distances = new Float64Array(front.length);
  const last = front.length - 1;
  front[0]?.fitness.forEach((_, objective) => {
    const values = front.map(({ fitness }) => fitness[objective]);
    const rising = values.map((_, index) => index).sort((a, b) => values[a] - values[b] || a - b);
    const extent = values[rising[last]] - values[rising[0]];
    distances[rising[0]] = distances[rising[last]] = Infinity;
    for (let place = 1; place < last; place++)
      distances[rising[place]] += (values[rising[place + 1]] - values[rising[place - 1]]) / extent || 0;
  });
  return distances;
}
