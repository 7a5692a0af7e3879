import type { Ord } from 'fp-ts/lib/Ord.js';
import { InputError } from '../../validation/input-error.js';
import type { Individual, Rated } from '../individual.js';
import { crowdedOrder } from './by-rank-and-crowding.js';
import { nonDominatedFronts } from './non-dominated-fronts.js';

/** So many rows, evenly spread, tell two outputs apart well enough. */
const MOST_ROWS = 128;

function squaredDistance(a: Float64Array, b: Float64Array): number {
  const stride = Math.ceil(a.length / MOST_ROWS);
  let sum = 0;
  for (let row = 0; row < a.length; row += stride) sum += (a[row] - b[row]) * (a[row] - b[row]);
  return sum || 0;
}

/** For each member of a front, how far its outputs are from the nearest other's. The most accurate is never crowded. */
function semanticDistances(front: readonly Pick<Individual, 'fitness' | 'errors'>[]): Float64Array {
  const outputs = front.map(({ errors }) => {
    if (errors) return errors;
    throw new InputError('Semantic crowding needs errors. Give `evaluate` the option `keepErrors`.');
  });
  const nearest = new Float64Array(front.length).fill(Infinity);
  let best = 0;
  for (let one = 1; one < front.length; one++) {
    if (front[one].fitness[0] < front[best].fitness[0]) best = one;
    for (let other = 0; other < one; other++) {
      const distance = squaredDistance(outputs[one], outputs[other]);
      for (const at of [one, other]) nearest[at] = Math.min(nearest[at], distance);
    }
  }
  return nearest.map((squares, at) => (at === best ? Infinity : Math.sqrt(squares)));
}

/**
 * NSGA-II's order, with crowding measured between outputs and not between objectives.
 *
 * @example keepBest({ order: bySemanticCrowding })
 */
export const bySemanticCrowding = (members: readonly Individual[]): Ord<Rated> =>
  crowdedOrder(nonDominatedFronts(members), semanticDistances);
