import * as t from 'io-ts';
import { didYouMean, shown } from './input-error.js';

/** A codec for the values that pass `test`. Its name completes the sentence "It must be …". */
export const satisfying = <A>(name: string, test: (value: unknown) => boolean): t.Type<A> =>
  new t.Type<A>(
    name,
    (value): value is A => test(value),
    (value, context) => (test(value) ? t.success(value as A) : t.failure(value, context)),
    t.identity,
  );

export const numberThat = (name: string, test: (value: number) => boolean): t.Type<number> =>
  satisfying(name, (value) => typeof value === 'number' && Number.isFinite(value) && test(value));

export const wholeNumber = (min: number, max?: number): t.Type<number> =>
  numberThat(
    max === undefined ? `a whole number of at least ${min}` : `a whole number from ${min} to ${max}`,
    (value) => Number.isSafeInteger(value) && value >= min && value <= (max ?? value),
  );

export const finite = numberThat('a finite number', () => true);
export const fraction = numberThat('a number from 0 to 1', (value) => value >= 0 && value <= 1);
export const properFraction = numberThat('a number above 0 and below 1', (value) => value > 0 && value < 1);
export const positive = numberThat('a number above 0', (value) => value > 0);
export const trueOrFalse = satisfying<boolean>('true or false', t.boolean.is);
export const text = satisfying<string>('a string', t.string.is);
export const names = satisfying<readonly string[]>('a list of names', t.array(t.string).is);
export const abortSignal = satisfying<AbortSignal>('an AbortSignal', (value) => value instanceof AbortSignal);
export const callable = <F>(): t.Type<F> => satisfying('a function', (value) => typeof value === 'function');

export function oneOf<const Name extends string>(valid: readonly Name[]): t.Type<Name> {
  const name = `one of ${valid.join(', ')}`;
  const is = (value: unknown): value is Name => valid.includes(value as Name);
  const complaint = (value: unknown) =>
    `must be ${name}, not ${shown(value)}.${typeof value === 'string' ? didYouMean(value, valid) : ''}`;
  return new t.Type<Name>(
    name,
    is,
    (value, context) => (is(value) ? t.success(value) : t.failure(value, context, complaint(value))),
    t.identity,
  );
}

export const keyOf = <Name extends string>(table: Readonly<Record<Name, unknown>>): t.Type<Name> =>
  oneOf(Object.keys(table) as Name[]);
