import * as t from 'io-ts';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { atRandomValue } from './at-random-value.js';
import type { TreeMutation } from './tree-mutation.js';

const roundOptions = t.partial({ digits: wholeNumber(1, 15) });

/** Rounds one constant or weight to so many significant `digits` (1), which suits any magnitude. */
export function roundPoint(options: { readonly digits?: number } = {}): TreeMutation {
  const { digits = 1 } = decode(roundOptions, options, 'the options of `roundPoint`');
  return atRandomValue('roundPoint', (value) => Number(value.toPrecision(digits)));
}
