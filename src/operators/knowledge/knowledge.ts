import * as t from 'io-ts';
import { matching } from '../../data/frame.js';
import { finite, names, satisfying, wholeNumber } from '../../validation/codecs.js';
import { FieldError } from '../../validation/field-error.js';
import { didYouMean } from '../../validation/input-error.js';

type Range = readonly [low: number, high: number];

const isRange = (value: unknown, end: (value: unknown) => boolean) =>
  Array.isArray(value) && value.length === 2 && value.every(end) && value[0] <= value[1];
const recordOf = <T>(what: string, test: (value: unknown) => boolean) =>
  satisfying<Readonly<Record<string, T>>>(
    what,
    (value) => t.UnknownRecord.is(value) && Object.values(value).every(test),
  );

export const knowledgeFields = {
  /** A unit for the target and for each input, such as `m/s^2`. */
  units: recordOf<string>('a unit for each column, as in a=m/s', t.string.is),
  /** How many numbers of a formula may have units; none by default. */
  unitConstants: wholeNumber(0),
  /** Inputs with which the formula never falls. */
  rising: names,
  falling: names,
  convex: names,
  concave: names,
  /** Limits on the formula's value. One may be infinite. */
  bounds: satisfying<Range>('a least and a greatest value, as in 0:1', (value) =>
    isRange(value, t.number.is),
  ),
  /** Where the shapes must hold. For other inputs, that is their range in the data. */
  ranges: recordOf<Range>('a finite range for some inputs, as in T=250:400', (value) =>
    isRange(value, finite.is),
  ),
  /** How many nodes a function counts as; 1 unless given. */
  costs: recordOf<number>(
    'a whole number from 1 to 1000 for some functions, as in sin=3',
    wholeNumber(1, 1000).is,
  ),
  /** Nestings such as `sin(sin)`: the second function may stand nowhere inside the first. */
  forbid: names,
  maxVariables: wholeNumber(1),
};

/** What is known of a formula before the search. */
export type Knowledge = t.TypeOfPartialProps<typeof knowledgeFields>;

/** The valid name that was meant. */
export function nameIn(field: string, name: string, valid: readonly string[], kind: string): string {
  const found = matching(name, valid);
  if (found !== undefined) return found;
  throw new FieldError(
    'the options',
    field,
    `names "${name}", which is not among the ${kind}.${didYouMean(name, valid)}`,
  );
}
