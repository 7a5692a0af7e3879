import * as t from 'io-ts';
import { positive } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { atRandomValue } from './at-random-value.js';
import type { TreeMutation } from './tree-mutation.js';

const gaussianOptions = t.partial({ deviation: positive });

/** Multiplies one constant or weight by a normal number with mean 1 and this `deviation` (0.1). */
export function multiplicativeGaussian(options: { readonly deviation?: number } = {}): TreeMutation {
  const { deviation = 0.1 } = decode(gaussianOptions, options, 'the options of `multiplicativeGaussian`');
  return atRandomValue(
    'multiplicativeGaussian',
    (value, random) => value * (1 + deviation * random.normal()),
  );
}
