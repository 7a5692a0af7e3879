import type { Ord } from 'fp-ts/lib/Ord.js';
import { satisfying } from '../validation/codecs.js';
import type { Individual } from './individual.js';

/** Says who is better: the lesser. An order that depends on the company is a function of all who compete. */
export type Order = Ord<Individual> | ((members: readonly Individual[]) => Ord<Individual>);

export interface OrderOptions {
  /** By fitness, unless given. */
  readonly order?: Order;
}

export const orderField = {
  order: satisfying<Order>(
    'an Ord, or a function from the members to one',
    (order) => typeof order === 'function' || typeof Object(order).compare === 'function',
  ),
};

export const orderAmong = (members: readonly Individual[], order: Order): Ord<Individual> =>
  typeof order === 'function' ? order(members) : order;
