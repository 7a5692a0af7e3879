import * as t from 'io-ts';
import { positive } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { unitOf } from '../creation/symbols.js';
import { atRandomValue } from './at-random-value.js';
import type { TreeMutation } from './tree-mutation.js';

const gaussianOptions = t.partial({ deviation: positive });

/** Adds normal noise with this `deviation` (1) to one constant, or to one weight in its own unit. */
export function additiveGaussian(options: { readonly deviation?: number } = {}): TreeMutation {
  const { deviation = 1 } = decode(gaussianOptions, options, 'the options of `additiveGaussian`');
  return atRandomValue(
    'additiveGaussian',
    (value, random, space, leaf) => value + deviation * random.normal() * unitOf(space, leaf),
  );
}
