import { factorial, type LongConstant, minusMultiple, series } from './approximation.js';
import { type Float, twoToThe } from './float.js';
import {
  abs,
  add,
  atLeast,
  atMost,
  both,
  div,
  equal,
  exponent,
  floor,
  keepingZero,
  less,
  mul,
  nearest,
  powerOfTwo,
  significand,
  square,
  sub,
  type Term,
  usually,
  where,
  withSignOf,
} from './term.js';

const LN2: LongConstant = [Math.LN2, 2.3190468138462996e-17];

/** x = n·ln 2 + r with |r| ≤ ½ ln 2, so that e^x = 2^n · (1 + r·slope). */
function reduce(float: Float, x: Term, factor = 1) {
  const n = nearest(mul(x, Math.LOG2E));
  const r = minusMultiple(float, x, n, LN2, 2);
  const slope = series(r, (k) => factor / factorial(k + 1), [-0.347, 0.347], factor * float.epsilon);
  return { n, growth: mul(r, slope) };
}

/** In 32 bits, results below 2^-125 become 0, which spares the search slow subnormal numbers. */
export function exp(float: Float, x: Term): Term {
  const overflow = (float.maxExponent + 1.1) * Math.LN2;
  if (float.bits === 32) {
    const { n, growth } = reduce(float, atLeast(atMost(x, overflow), -126 * Math.LN2), 2);
    return mul(add(growth, 2), powerOfTwo(sub(n, 1)));
  }
  const { n, growth } = reduce(float, atLeast(atMost(x, overflow), -1076 * Math.LN2));
  const half = floor(mul(n, 0.5));
  return mul(mul(add(growth, 1), powerOfTwo(half)), powerOfTwo(sub(n, half)));
}

/** e^x − 1, accurate near 0, for x in [0, 80]. */
function expm1(float: Float, x: Term): Term {
  const { n, growth } = reduce(float, x);
  const scale = powerOfTwo(n);
  return add(mul(scale, growth), sub(scale, 1));
}

/** log(m · 2^e) = e·ln 2 + 2·atanh(s), where s = (m − 1)/(m + 1) lies within ±0.172. */
function logOfNormal(float: Float, x: Term, e: Term = exponent(x)): Term {
  const m = significand(x);
  const s = div(sub(m, 1), add(m, 1));
  const twiceAtanh = mul(
    s,
    series(square(s), (k) => 2 / (2 * k + 1), [0, 0.0295], float.epsilon),
  );
  return add(mul(e, Math.LN2), twiceAtanh);
}

export function log(float: Float, x: Term): Term {
  const lifted = mul(x, twoToThe(60));
  const ofSubnormal = logOfNormal(float, lifted, sub(exponent(lifted), 60));
  const ofSmall = where(less(0, x), ofSubnormal, where(equal(x, 0), -Infinity, NaN));
  const isNormal = both(less(float.minNormal, x), less(x, Infinity));
  return usually(isNormal, logOfNormal(float, x), where(less(x, 1), ofSmall, x));
}

/** The logarithm of 1 + x as rounded, corrected to first order for that rounding. */
export function log1p(float: Float, x: Term): Term {
  const rounded = add(x, 1);
  const correction = div(sub(x, sub(rounded, 1)), rounded);
  const corrected = add(log(float, rounded), where(equal(correction, correction), correction, 0));
  return keepingZero(x, corrected);
}

export function powerOfMagnitude(float: Float, base: Term, power: Term): Term {
  return where(equal(power, 0), 1, exp(float, mul(power, log(float, abs(base)))));
}

const WHOLE_POWER_BITS = 4;

/** base^n by squaring, for a whole n of up to four bits. */
function byProducts(base: Term, n: Term): Term {
  let [product, squared, rest]: Term[] = [1, base, abs(n)];
  for (let bit = 0; bit < WHOLE_POWER_BITS; bit++) {
    const half = floor(mul(rest, 0.5));
    product = where(equal(add(half, half), rest), product, mul(product, squared));
    [squared, rest] = [square(squared), half];
  }
  return where(less(n, 0), div(1, product), product);
}

/** In 64 bits, which give the reported numbers, a small whole power is a product, so that 2^3 is exactly 8. */
export function pow(float: Float, base: Term, power: Term): Term {
  if (float.bits === 32) return anyPower(float, base, power);
  const isSmallWhole = both(equal(floor(power), power), less(abs(power), 1 << WHOLE_POWER_BITS));
  const isModerate = both(less(1e-19, abs(base)), less(abs(base), 1e19));
  return usually(both(isSmallWhole, isModerate), byProducts(base, power), anyPower(float, base, power));
}

/** As JavaScript's `**`: a finite negative base needs a whole power, and an odd one keeps its sign. */
function anyPower(float: Float, base: Term, power: Term): Term {
  const magnitude = powerOfMagnitude(float, base, power);
  const isWhole = (x: Term) => equal(floor(x), x);
  const ofWholePower = where(isWhole(mul(power, 0.5)), magnitude, withSignOf(magnitude, base));
  const ofFraction = where(both(less(base, 0), less(-Infinity, base)), NaN, magnitude);
  return usually(less(0, base), magnitude, where(isWhole(power), ofWholePower, ofFraction));
}

/** One Newton step removes the error that the logarithm of a large or small argument brings. */
export function cbrt(float: Float, x: Term): Term {
  const size = abs(x);
  const guess = exp(float, mul(log(float, size), 1 / 3));
  const root = sub(guess, mul(sub(guess, div(size, square(guess))), 1 / 3));
  return where(equal(root, root), withSignOf(root, x), x);
}

/** e^x / 2, which is still finite a little past the point where e^x overflows. */
function halfExp(float: Float, x: Term): Term {
  const root = exp(float, mul(x, 0.5));
  return mul(mul(root, 0.5), root);
}

export function sinh(float: Float, x: Term): Term {
  const size = abs(x);
  const growth = expm1(float, size);
  const moderate = mul(add(growth, div(growth, add(growth, 1))), 0.5);
  return withSignOf(usually(less(size, 80), moderate, halfExp(float, size)), x);
}

export function cosh(float: Float, x: Term): Term {
  const size = abs(x);
  const grown = exp(float, size);
  return usually(less(size, 80), add(mul(grown, 0.5), div(0.5, grown)), halfExp(float, size));
}

export function tanh(float: Float, x: Term): Term {
  const growth = expm1(float, mul(atMost(abs(x), 20), 2));
  return withSignOf(div(growth, add(growth, 2)), x);
}
