import { satisfying } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { atRandomValue } from './at-random-value.js';
import type { TreeMutation } from './tree-mutation.js';

const { PI, E, LOG2E, LOG10E, LN2, LN10, SQRT2, SQRT1_2 } = Math;
const NOTABLE_NUMBERS = [PI, 2 * PI, 1 / PI, Math.sqrt(PI), E, LOG2E, LOG10E, LN2, LN10, SQRT2, SQRT1_2];

const choices = satisfying(
  'a list of at least one finite number',
  (value) => Array.isArray(value) && value.length > 0 && value.every(Number.isFinite),
);

/** Sets one constant or weight to one of a list: by default π, e, √2 and their kin. */
export function discretePoint(numbers: readonly number[] = NOTABLE_NUMBERS): TreeMutation {
  decode(choices, numbers, 'the numbers of `discretePoint`');
  return atRandomValue('discretePoint', (_, random) => random.pick(numbers));
}
