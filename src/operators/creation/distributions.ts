import * as t from 'io-ts';
import type { Random } from '../../random/random.js';
import { numberThat, positive, wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';

/** Draws a finite number, from `random` alone. */
export type Distribution = (random: Random) => number;

const finite = numberThat('a finite number', () => true);
/** `Random` draws from at most 2^32 whole numbers. */
const LARGEST_WHOLE = 2 ** 31 - 1;

export function normalValues(mean = 0, deviation = 1): Distribution {
  decode(t.type({ mean: finite, deviation: positive }), { mean, deviation }, '`normalValues`');
  return (random) => mean + deviation * random.normal();
}

export function uniformValues(low: number, high: number): Distribution {
  const above = numberThat(`a number of at least ${low}`, (value) => value >= low);
  decode(t.type({ low: finite, high: above }), { low, high }, '`uniformValues`');
  return (random) => low + (high - low) * random.uniform();
}

/** Whole numbers from `low` to `high`, both included. */
export function wholeValues(low: number, high: number): Distribution {
  const range = t.type({
    low: wholeNumber(-LARGEST_WHOLE, LARGEST_WHOLE),
    high: wholeNumber(low, LARGEST_WHOLE),
  });
  decode(range, { low, high }, '`wholeValues`');
  return (random) => random.between(low, high);
}
