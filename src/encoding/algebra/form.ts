// The normal form: a sum of terms, each a number times powers of atoms, all in one fixed order.
import type { Primitive } from '../primitive.js';

/** A number. It is fixed if no tunable one went into it. */
export interface Quantity {
  readonly value: number;
  readonly fixed: boolean;
}

/** Atoms with one key are the same function. Keys also give the order: variables, brackets, calls. */
export type Atom = { readonly key: string; readonly isNonNegative: boolean; readonly isPositive: boolean } & (
  | { readonly kind: 'variable'; readonly index: number }
  | { readonly kind: 'bracket'; readonly sum: Sum }
  | { readonly kind: 'call'; readonly primitive: Primitive; readonly args: readonly Sum[] }
);

export interface Factor {
  readonly base: Atom;
  readonly exponent: Quantity;
}

export interface Product {
  readonly coefficient: Quantity;
  readonly factors: readonly Factor[];
  /** Like terms share it. */
  readonly key: string;
}

/** No term is 0, and no two are alike. */
export type Sum = readonly Product[];

export const exactly = (value: number): Quantity => ({ value, fixed: true });
export const ONE = exactly(1);
export const plus = (a: Quantity, b: Quantity): Quantity => ({
  value: a.value + b.value,
  fixed: a.fixed && b.fixed,
});
export const times = (a: Quantity, b: Quantity): Quantity => ({
  value: a.value * b.value,
  fixed: a.fixed && b.fixed,
});
export const over = (a: Quantity, b: Quantity): Quantity => ({
  value: a.value / b.value,
  fixed: a.fixed && b.fixed,
});

export const byKey = (a: { key: string }, b: { key: string }): number =>
  Number(a.key > b.key) - Number(a.key < b.key);
export const keyOfFactor = ({ base, exponent }: Factor): string => `${base.key}^${exponent.value}`;
const keyOfSum = (sum: Sum): string =>
  sum.map(({ key, coefficient }) => `${key}*${coefficient.value}`).join('+');

export function product(coefficient: Quantity, unordered: readonly Factor[]): Product {
  const factors = unordered.toSorted((a, b) => byKey(a.base, b.base));
  return { coefficient, factors, key: factors.map(keyOfFactor).join('*') };
}

export const scaled = (term: Product, by: Quantity): Product => ({
  ...term,
  coefficient: times(term.coefficient, by),
});
export const number = (quantity: Quantity): Sum => (quantity.value === 0 ? [] : [product(quantity, [])]);
export const lone = (base: Atom, exponent = ONE): Sum => [product(ONE, [{ base, exponent }])];

/** The sum's value, if it holds no variable. */
export const constantOf = (sum: Sum): Quantity | undefined =>
  sum.length === 0
    ? exactly(0)
    : sum.length === 1 && sum[0].factors.length === 0
      ? sum[0].coefficient
      : undefined;

/** Wherever it is defined: a fractional power has no negative base. */
const isNonNegative = ({ base, exponent }: Factor): boolean =>
  base.isNonNegative || Math.abs(exponent.value % 2) !== 1;

export const variableAtom = (index: number, isPositive: boolean): Atom => ({
  kind: 'variable',
  index,
  key: `a${String(index).padStart(5, '0')}`,
  isNonNegative: isPositive,
  isPositive,
});

export const bracket = (sum: Sum): Atom => ({
  kind: 'bracket',
  sum,
  key: `b(${keyOfSum(sum)})`,
  isNonNegative: sum.every(
    ({ coefficient, factors }) => coefficient.value > 0 && factors.every(isNonNegative),
  ),
  isPositive: sum.every(
    ({ coefficient, factors }) => coefficient.value > 0 && factors.every(({ base }) => base.isPositive),
  ),
});

const NEVER_NEGATIVE = ['exp', 'abs', 'sqrtabs', 'powabs', 'cosh', 'acos'];

export function callAtom(primitive: Primitive, unordered: readonly Sum[]): Atom {
  const keyed = unordered.map((sum) => ({ sum, key: keyOfSum(sum) }));
  if (primitive.commutative) keyed.sort(byKey);
  return {
    kind: 'call',
    primitive,
    args: keyed.map(({ sum }) => sum),
    key: `c${primitive.name}(${keyed.map(({ key }) => key).join(',')})`,
    isNonNegative: NEVER_NEGATIVE.includes(primitive.name),
    isPositive: primitive.name === 'exp',
  };
}

/** The argument of a call to this function, if the factor is one to the first power. */
export const argumentOf = (primitive: Primitive, { base, exponent }: Factor): Sum | undefined =>
  base.kind === 'call' && base.primitive === primitive && exponent.value === 1 ? base.args[0] : undefined;
