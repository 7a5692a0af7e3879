import * as t from 'io-ts';
import type { Random } from '../../random/random.js';
import {
  finite,
  numberThat,
  positive,
  satisfying,
  trueOrFalse,
  wholeNumber,
} from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Factor, Point } from '../statistics/linear-model.js';

export type Parameter =
  | { readonly low: number; readonly high: number; readonly integer?: boolean; readonly log?: boolean }
  | { readonly values: readonly unknown[] };

export type Setting = Readonly<Record<string, unknown>>;

/** A parameter as a surrogate sees it: from 0 to 1, or as a level's index. */
export interface Axis extends Factor {
  /** The coordinate of the nearest value to a place from 0 to 1. */
  snapped(place: number): number;
  valueAt(coordinate: number): unknown;
}

const levelsCodec = t.type({
  values: satisfying<readonly unknown[]>(
    'a list of at least two',
    (values) => Array.isArray(values) && values.length > 1,
  ),
});
const rangeCodec = (low: t.Type<number>, high: t.Type<number>) =>
  t.intersection([t.type({ low, high }), t.partial({ integer: trueOrFalse, log: trueOrFalse })]);

export function axisOf(name: string, parameter: unknown): Axis {
  const subject = `the parameter "${name}"`;
  if ('values' in Object(parameter)) {
    const { values } = decode(levelsCodec, parameter, subject);
    const snapped = (place: number) => Math.min(Math.floor(place * values.length), values.length - 1);
    return { name, levels: values.length, snapped, valueAt: (level) => values[level] };
  }
  const { low, high, integer, log } = decode(rangeCodec(finite, finite), parameter, subject);
  const above = integer
    ? wholeNumber(Math.floor(low) + 1)
    : numberThat(`a number above ${low}`, (value) => value > low);
  decode(
    rangeCodec(integer ? wholeNumber(log ? 1 : Number.MIN_SAFE_INTEGER) : log ? positive : finite, above),
    parameter,
    subject,
  );
  const [forth, back] = log ? [Math.log, Math.exp] : [Number, Number];
  const span = forth(high) - forth(low);
  function valueAt(place: number): number {
    const value = Math.min(Math.max(back(forth(low) + place * span), low), high);
    return integer ? Math.round(value) : value;
  }
  return {
    name,
    valueAt,
    snapped: (place) => (integer ? (forth(valueAt(place)) - forth(low)) / span : place),
  };
}

export const pointAt = (axes: readonly Axis[], places: ArrayLike<number>): Point =>
  axes.map(({ snapped }, at) => snapped(places[at]));

export const settingAt = (axes: readonly Axis[], point: Point): Setting =>
  Object.fromEntries(axes.map(({ name, valueAt }, at) => [name, valueAt(point[at])]));

/** Places that fall once in each of `count` equal parts of every axis. */
export function latinHypercube(count: number, dimensions: number, random: Random): number[][] {
  const orders = Array.from({ length: dimensions }, () => random.permutation(count));
  return Array.from({ length: count }, (_, at) =>
    orders.map((order) => (order[at] + random.uniform()) / count),
  );
}
