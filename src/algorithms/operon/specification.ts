import type * as t from 'io-ts';
import { FieldError } from '../../validation/field-error.js';
import { didYouMean, shown } from '../../validation/input-error.js';

/** The kinds of a part's settings, and how to make it from them. A setting that is left out is `undefined`. */
export type Maker<Part> = readonly [
  settings: readonly t.Type<number>[],
  make: (...settings: (number | undefined)[]) => Part,
];

/** Makes the part that text such as `tournament:5` or `ptc2:0.5::20` specifies for an option. */
export function specified<Part>(
  option: string,
  text: string,
  makers: Readonly<Record<string, Maker<Part>>>,
): Part {
  const refusal = (complaint: string) => new FieldError('the options', option, complaint);
  const [name, ...fields] = text.split(':');
  const names = Object.keys(makers);
  if (!names.includes(name)) {
    throw refusal(`must name one of ${names.join(', ')}, not ${shown(name)}.${didYouMean(name, names)}`);
  }
  const [kinds, make] = makers[name];
  if (fields.length > kinds.length)
    throw refusal(`gives ${name} too many settings: it takes ${kinds.length}.`);
  const settings = fields.map((field, at) => {
    if (field === '') return undefined;
    if (kinds[at].is(Number(field))) return Number(field);
    throw refusal(`needs ${kinds[at].name} as setting ${at + 1} of ${name}, not ${shown(field)}.`);
  });
  return make(...settings);
}
