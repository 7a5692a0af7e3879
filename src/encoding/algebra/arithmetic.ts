// Sums, products and powers of normal forms. Each result has its operands' value wherever that is defined.
import { wholePower } from '../../math/float.js';
import { portable } from '../portable.js';
import { primitives } from '../primitives.js';
import {
  argumentOf,
  bracket,
  byKey,
  callAtom,
  exactly,
  type Factor,
  lone,
  number,
  ONE,
  over,
  type Product,
  plus,
  product,
  type Quantity,
  type Sum,
  scaled,
  times,
} from './form.js';

/** A sum of coefficients that is this small beside them is only their rounding. */
const CANCELLED = 4 * Number.EPSILON;

const degreeOf = ({ factors }: Product): number =>
  factors.length === 0
    ? -Infinity
    : factors.reduce((sum, { base, exponent }) => sum + (base.kind === 'variable' ? exponent.value : 0), 0);

/** The terms in the bracket, if the product is only a multiple of one. */
export function opened(term: Product): Sum {
  const [{ base, exponent } = { base: undefined, exponent: ONE }] = term.factors;
  return term.factors.length === 1 && base?.kind === 'bracket' && exponent.value === 1
    ? base.sum.map((inner) => scaled(inner, term.coefficient))
    : [term];
}

export function add(...sums: Sum[]): Sum {
  const present = sums.filter((sum) => sum.length > 0);
  if (present.length === 1) return present[0];
  const terms = new Map<string, Product>();
  for (const term of present.flat().flatMap(opened)) {
    const like = terms.get(term.key);
    const coefficient = like ? plus(like.coefficient, term.coefficient) : term.coefficient;
    if (Math.abs(coefficient.value) <= CANCELLED * Math.abs(term.coefficient.value)) terms.delete(term.key);
    else terms.set(term.key, { ...term, coefficient });
  }
  return [...terms.values()].sort((a, b) => degreeOf(b) - degreeOf(a) || byKey(a, b));
}

export const multiple = (sum: Sum, by: Quantity): Sum =>
  by.value === 0 ? [] : sum.map((term) => scaled(term, by));

/** The powers that every term holds. */
function commonFactors([first, ...rest]: Sum): Factor[] {
  return first.factors.flatMap(({ base, exponent }) => {
    const exponents = [
      exponent,
      ...rest.map(({ factors }) => factors.find((other) => other.base.key === base.key)?.exponent),
    ];
    const isShared = exponents.every(
      (other) =>
        other?.value === exponent.value ||
        (other &&
          Number.isInteger(other.value) &&
          Number.isInteger(exponent.value) &&
          other.value * exponent.value > 0),
    );
    const least = (a: Quantity, b = a) => (Math.abs(b.value) < Math.abs(a.value) ? b : a);
    return isShared ? [{ base, exponent: exponents.reduce(least, exponent) }] : [];
  });
}

/** A sum as one product: what its terms share, times a bracket that leads with a positive term and has a 1. */
export function asProduct(sum: Sum): Product {
  if (sum.length === 1) return sum[0];
  const common = commonFactors(sum);
  const without = ({ coefficient, factors }: Product): Product =>
    product(
      coefficient,
      factors.flatMap(({ base, exponent }) => {
        const taken = common.find((factor) => factor.base.key === base.key)?.exponent.value ?? 0;
        return exponent.value === taken ? [] : [{ base, exponent: plus(exponent, exactly(-taken)) }];
      }),
    );
  const rest = common.length > 0 ? add(...sum.map((term) => [without(term)])) : sum;
  if (rest.length < 2) return product(ONE, [{ base: bracket(sum), exponent: ONE }]);
  const lead = rest[0].coefficient;
  const scale = rest.some(({ coefficient }) => coefficient.fixed && Math.abs(coefficient.value) === 1)
    ? exactly(Math.sign(lead.value))
    : lead;
  const inner = rest.map((term) => ({
    ...term,
    coefficient:
      scale === lead && Math.abs(term.coefficient.value) === Math.abs(lead.value)
        ? exactly(term.coefficient.value / lead.value)
        : over(term.coefficient, scale),
  }));
  return product(scale, [...common, { base: bracket(inner), exponent: ONE }]);
}

/** The product of a number and any powers, with like bases merged. */
function collected(coefficient: Quantity, factors: readonly Factor[]): Sum {
  if (coefficient.value === 0) return [];
  const merged = new Map<string, Factor>();
  const growths: Sum[] = [];
  for (const { base, exponent } of factors) {
    const growth = argumentOf(primitives.exp, { base, exponent: ONE });
    if (growth) growths.push(multiple(growth, exponent));
    else
      merged.set(base.key, { base, exponent: plus(merged.get(base.key)?.exponent ?? exactly(0), exponent) });
  }
  const kept = [...merged.values()].filter(({ exponent }) => exponent.value !== 0);
  const growth = add(...growths);
  if (growth.length > 0) kept.push({ base: callAtom(primitives.exp, [growth]), exponent: ONE });

  // A product stays in a bracket only for as long as its power is a fraction.
  for (const factor of kept) {
    const { base, exponent } = factor;
    if (base.kind !== 'bracket' || base.sum.length > 1 || !Number.isInteger(exponent.value)) continue;
    return multiply(
      collected(
        coefficient,
        kept.filter((other) => other !== factor),
      ),
      power(base.sum, exponent),
    );
  }
  const term = product(coefficient, kept);
  const terms = opened(term);
  // In k·(x + 2y) one number is to be tuned, and opening the bracket would make it two.
  const [{ base } = { base: undefined }] = kept;
  const sharesScale =
    !coefficient.fixed && base?.kind === 'bracket' && base.sum.every((inner) => inner.coefficient.fixed);
  return sharesScale ? [term] : terms;
}

export function multiply(a: Sum, b: Sum): Sum {
  if (a.length === 0 || b.length === 0) return [];
  for (const [sum, [only, more]] of [
    [a, b],
    [b, a],
  ]) {
    if (!more && only.factors.length === 0 && only.coefficient.fixed) return multiple(sum, only.coefficient);
  }
  const [first, second] = [asProduct(a), asProduct(b)];
  return collected(times(first.coefficient, second.coefficient), [...first.factors, ...second.factors]);
}

function raised({ value, fixed }: Quantity, exponent: Quantity): Quantity {
  const size = Math.abs(exponent.value);
  const magnitude =
    size === 0.5
      ? Math.sqrt(value)
      : Number.isInteger(size) && size < 64
        ? wholePower(value, size)
        : portable(primitives.pow)(value, size);
  return {
    value: exponent.value < 0 ? 1 / magnitude : magnitude,
    fixed: fixed && (exponent.fixed || value === 1),
  };
}

export function power(base: Sum, exponent: Quantity): Sum {
  if (exponent.value === 0) return number(ONE);
  if (exponent.value === 1) return base;
  if (base.length === 0) return number(raised(exactly(0), exponent));
  const { coefficient, factors } = asProduct(base);
  const toPower = (factor: Factor): Factor => ({
    base: factor.base,
    exponent: times(factor.exponent, exponent),
  });
  if (Number.isInteger(exponent.value) || factors.length === 0)
    return collected(raised(coefficient, exponent), factors.map(toPower));

  // A fraction passes only to the factors that cannot be negative.
  const passes = (factor: Factor) => factor.base.isNonNegative || !Number.isInteger(factor.exponent.value);
  const rest = factors.filter((factor) => !passes(factor));
  const sign = exactly(Math.sign(coefficient.value));
  // √(z·n) is defined at z = 0 even where n is negative, so z may leave n only if it is never 0.
  const leaving = factors.filter(
    (factor) => passes(factor) && (factor.base.isPositive || (rest.length === 0 && sign.value > 0)),
  );
  const staying = factors.filter((factor) => !leaving.includes(factor));
  const isLoneOdd = staying.length === 1 && sign.value > 0 && Math.abs(staying[0].exponent.value % 2) === 1;
  const held = isLoneOdd
    ? staying.map(toPower)
    : staying.length > 0 || sign.value < 0
      ? lone(bracket(opened(product(sign, staying))), exponent)[0].factors
      : [];
  return collected(raised(times(coefficient, sign), exponent), [...leaving.map(toPower), ...held]);
}

/** The same sum with its brackets multiplied out, or undefined if that takes over `most` terms. */
export function expanded(sum: Sum, most: number): Sum | undefined {
  const all: Sum[] = [];
  for (const { coefficient, factors } of sum) {
    let terms = number(coefficient);
    for (const { base, exponent } of factors) {
      const opens = base.kind === 'bracket' && [1, 2, 3].includes(exponent.value);
      const inner = opens ? expanded(base.sum, most) : lone(base, exponent);
      for (let count = opens ? exponent.value : 1; count > 0; count--) {
        if (!inner || terms.length * inner.length > most) return undefined;
        terms = add(...terms.flatMap((term) => inner.map((other) => multiply([term], [other]))));
      }
    }
    all.push(terms);
  }
  const whole = add(...all);
  return whole.length <= most ? whole : undefined;
}
