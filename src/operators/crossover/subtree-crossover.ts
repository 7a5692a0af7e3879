import { cutPoint } from '../random-node.js';
import { type ExchangeOptions, exchange, type TreeCrossover } from './exchange.js';

/** Replaces a subtree of the root parent by one of the donor's that fits within the limits. */
export const subtreeCrossover = (options: ExchangeOptions = {}): TreeCrossover =>
  exchange('subtreeCrossover', options, (donor, room, random, _, internalBias) =>
    cutPoint(donor, internalBias, random, room),
  );
