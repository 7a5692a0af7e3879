import * as t from 'io-ts';
import { fraction, trueOrFalse } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Acceptance } from '../stages/accept.js';

export interface BetterThanParentsOptions {
  /** Where the threshold lies, from 0 at the worse parent to 1, the default, at the better. */
  readonly comparisonFactor?: number;
  /** Lets a child pass that only equals the threshold. */
  readonly ties?: boolean;
}

const betterThanParentsOptions = t.partial({ comparisonFactor: fraction, ties: trueOrFalse });

const clamped = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
/** Infinity counts as the largest number, so that there is always a point between two parents. */
const finite = (value: number) => clamped(value, -Number.MAX_VALUE, Number.MAX_VALUE);

/** Offspring selection: the child's first objective must beat worse − factor · (worse − better) of its parents'. */
export function betterThanParents(options: BetterThanParentsOptions = {}): Acceptance {
  const { comparisonFactor: factor = 1, ties = false } = decode(
    betterThanParentsOptions,
    options,
    'the options of `betterThanParents`',
  );
  return ({ fitness, parents }) => {
    const values = parents.map((parent) => finite(parent.fitness[0]));
    const better = Math.min(...values);
    const worse = Math.max(...values);
    // This form is exact at both ends, and the clamp keeps it so between equal parents.
    const threshold = clamped((1 - factor) * worse + factor * better, better, worse);
    return ties ? finite(fitness[0]) <= threshold : finite(fitness[0]) < threshold;
  };
}
