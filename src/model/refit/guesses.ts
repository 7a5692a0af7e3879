import * as t from 'io-ts';
import type { Guess } from '../../evaluation/parametric/parametric.js';
import { finite, satisfying } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';

const bound = satisfying<number>('a number', (value) => typeof value === 'number' && !Number.isNaN(value));
const guess = t.partial({ start: finite, min: bound, max: bound });

/** For any of the parameters, a start, or `{ start, min, max }`. */
export const paramsField = satisfying<Readonly<Record<string, number | Guess>>>(
  'an object',
  t.UnknownRecord.is,
);

export const guessesIn = (params: t.TypeOf<typeof paramsField>): Map<string, Guess> =>
  new Map(
    Object.entries(params).map(([name, given]) => [
      name,
      decode(guess, typeof given === 'number' ? { start: given } : given, `the parameter "${name}"`),
    ]),
  );
