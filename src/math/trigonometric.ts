import { alternating, factorial, type LongConstant, minusMultiple, series } from './approximation.js';
import type { Float } from './float.js';
import { withinOneTurn } from './huge-angle.js';
import {
  abs,
  add,
  atLeast,
  atMost,
  div,
  floor,
  host,
  keepingZero,
  less,
  mul,
  nearest,
  neg,
  negatedIfOdd,
  sqrt,
  square,
  sub,
  type Term,
  usually,
  where,
  withSignOf,
} from './term.js';

const PI: LongConstant = [Math.PI, 1.2246467991473532e-16];
const HALF_PI: LongConstant = [PI[0] / 2, PI[1] / 2];
const HUGE_ANGLE = 2 ** 22;

/**
 * x = n·step + r. From 2^22 on, neighbouring 32-bit floats lie half a radian apart. Their sine is
 * rounding noise that a search could fit, so there it is NaN; 64 bits reduce any angle exactly.
 */
function reduce(float: Float, x: Term, step: LongConstant) {
  const moderate = less(abs(x), HUGE_ANGLE);
  const angle = float.bits === 32 ? where(moderate, x, NaN) : usually(moderate, x, host(withinOneTurn, x));
  const n = nearest(mul(angle, 1 / step[0]));
  const r = minusMultiple(float, angle, n, step, float.bits === 32 ? 2 : 3);
  const z = square(r);
  const range = [0, 0.2501 * step[0] * step[0]] as const;
  const tail = (first: number) =>
    series(z, (k) => -alternating(k) / factorial(2 * k + first), range, float.epsilon / 2);
  return { n, sine: add(r, mul(mul(r, z), tail(3))), cosine: add(1, mul(z, tail(2))) };
}

const isOdd = (n: Term): Term => less(negatedIfOdd(1, n), 0);

/** sin(x + quarters·π/2). It keeps its relative accuracy near the zeros, at the cost of two series. */
function byQuadrant(float: Float, x: Term, quarters: number): Term {
  const { n, sine, cosine } = reduce(float, x, HALF_PI);
  const quadrant = add(n, quarters);
  return negatedIfOdd(where(isOdd(quadrant), cosine, sine), floor(mul(quadrant, 0.5)));
}

export function sin(float: Float, x: Term): Term {
  if (float.bits === 64) return keepingZero(x, byQuadrant(float, x, 0));
  const { n, sine } = reduce(float, x, PI);
  return negatedIfOdd(atLeast(atMost(sine, 1), -1), n);
}

export function cos(float: Float, x: Term): Term {
  if (float.bits === 64) return byQuadrant(float, x, 1);
  const { n, cosine } = reduce(float, x, PI);
  return negatedIfOdd(cosine, n);
}

export function tan(float: Float, x: Term): Term {
  const { n, sine, cosine } = reduce(float, x, HALF_PI);
  const odd = isOdd(n);
  const ratio = div(where(odd, neg(cosine), sine), where(odd, sine, cosine));
  return float.bits === 64 ? keepingZero(x, ratio) : ratio;
}

/** Turns the angle by 0, π/4 or π/2, until its tangent is within tan(π/8) of 0. */
export function atan(float: Float, x: Term): Term {
  const size = abs(x);
  const small = less(size, Math.SQRT2 - 1);
  const large = less(Math.SQRT2 + 1, size);
  const bySize = (ifSmall: Term, between: Term, ifLarge: Term) =>
    where(small, ifSmall, where(large, ifLarge, between));
  const t = div(bySize(size, sub(size, 1), -1), bySize(1, add(size, 1), size));
  const z = square(t);
  const tail = series(z, (k) => -alternating(k) / (2 * k + 3), [0, 0.1716], float.epsilon);
  return withSignOf(add(bySize(0, Math.PI / 4, Math.PI / 2), add(t, mul(mul(t, z), tail))), x);
}

/** √(1 − x²), without cancellation near ±1. */
export const otherLeg = (x: Term): Term => sqrt(mul(sub(1, x), add(1, x)));

export const asin = (float: Float, x: Term): Term => atan(float, div(x, otherLeg(x)));

export const acos = (float: Float, x: Term): Term => mul(2, atan(float, sqrt(div(sub(1, x), add(1, x)))));
