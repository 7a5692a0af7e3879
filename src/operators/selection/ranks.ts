import { memoised } from '../../math/memoised.js';
import type { Population } from '../individual.js';
import { type Order, orderAmong } from '../order.js';

const ranksIn = memoised(({ members, order }: Population): Int32Array => {
  const bestFirst = members.map((_, index) => index).sort((a, b) => order.compare(members[a], members[b]));
  const ranks = new Int32Array(members.length);
  for (let place = 1; place < members.length; place++) {
    const ahead = bestFirst[place - 1];
    const member = bestFirst[place];
    ranks[member] = order.compare(members[ahead], members[member]) === 0 ? ranks[ahead] : place;
  }
  return ranks;
});

/** For each member, how many others are better. Comparing these spares a visit to the individuals. */
export function ranksOf(population: Population, order?: Order): Int32Array {
  const { members } = population;
  return ranksIn(order ? { members, order: orderAmong(members, order) } : population);
}
