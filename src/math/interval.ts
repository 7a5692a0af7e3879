export type HazardKind = 'pole' | 'undefined';

/**
 * The values that a function takes wherever it is defined. The ends are rounded as the function is, and
 * not outward, so that sqrt(log(x)) is safe from x = 1. Values may pass them by a rounding error.
 */
export interface Interval {
  readonly low: number;
  readonly high: number;
  /** What may go wrong in the step that gave this interval. */
  readonly hazard: HazardKind | undefined;
}

type Scalar = (...args: number[]) => number;

/** The interval of `f` over the intervals of its one or two arguments. Its caller looks for overflow. */
export type IntervalRule = (f: Scalar, a: Interval, b: Interval) => Interval;

/** An end that is NaN, such as ∞ − ∞, bounds nothing. */
export const interval = (low: number, high: number, hazard?: HazardKind): Interval => ({
  low: Number.isNaN(low) ? -Infinity : low,
  high: Number.isNaN(high) ? Infinity : high,
  hazard,
});

export const UNBOUNDED = interval(-Infinity, Infinity);
const POLE = interval(-Infinity, Infinity, 'pole');
const UNDEFINED = interval(-Infinity, Infinity, 'undefined');

export const isBounded = ({ low, high }: Interval): boolean => -Infinity < low && high < Infinity;
export const between = (a: number, b: number): Interval => interval(Math.min(a, b), Math.max(a, b));

const hull = (a: number, b: number, c: number, d: number): Interval =>
  interval(Math.min(a, b, c, d), Math.max(a, b, c, d));
const holdsZero = ({ low, high }: Interval): boolean => low <= 0 && 0 <= high;
const magnitude = ({ low, high }: Interval): Interval =>
  interval(Math.max(low, -high, 0), Math.max(-low, high));

/** For a function that rises or falls throughout. */
export const monotone: IntervalRule = (f, { low, high }) => between(f(low), f(high));

/** For a function that is monotone in each of its two arguments while the other is held. */
export const corners: IntervalRule = (f, a, b) =>
  hull(f(a.low, b.low), f(a.low, b.high), f(a.high, b.low), f(a.high, b.high));

/** For a function that rises with both of its arguments. */
export const rising: IntervalRule = (f, a, b) => interval(f(a.low, b.low), f(a.high, b.high));

/** For a function that ignores the sign of its first argument. */
export const even =
  (rule: IntervalRule): IntervalRule =>
  (f, a, b) =>
    rule(f, magnitude(a), b);

/** For a function that is monotone between two points, and undefined outside them. */
export const monotoneOn =
  (from: number, to = Infinity): IntervalRule =>
  (f, x) => {
    if (from <= x.low && x.high <= to) return monotone(f, x, x);
    if (x.high < from || to < x.low) return UNDEFINED;
    const { low, high } = between(f(Math.max(x.low, from)), f(Math.min(x.high, to)));
    return interval(low, high, 'undefined');
  };

export const sum: IntervalRule = (_, a, b) => interval(a.low + b.low, a.high + b.high);
export const difference: IntervalRule = (_, a, b) => interval(a.low - b.high, a.high - b.low);

// An infinite end stands for large numbers, and 0 times any of them is 0.
const times = (a: number, b: number): number => a * b || 0;

export const product: IntervalRule = (_, a, b) =>
  hull(times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high));

export const quotient: IntervalRule = (_, a, b) =>
  holdsZero(b) ? POLE : hull(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);

export const analyticQuotient: IntervalRule = (f, a, b) => corners(f, a, magnitude(b));

export const power: IntervalRule = (f, base, exponent) => {
  const { low, high } = exponent;
  if (low === high && Number.isInteger(low)) {
    const x = low % 2 === 0 ? magnitude(base) : base;
    return low < 0 && low % 2 !== 0 && holdsZero(x) ? POLE : between(f(x.low, low), f(x.high, low));
  }
  const sizes = corners(f, magnitude(base), exponent);
  if (base.low >= 0) return sizes;
  // A negative base has values only at whole exponents, and there they take either sign.
  return interval(Math.ceil(low) <= high ? -sizes.high : sizes.low, sizes.high, 'undefined');
};

/** Whether x holds `point` plus some multiple of `period`. Rounding errs towards yes. */
function holdsRepeat({ low, high }: Interval, point: number, period: number): boolean {
  const slack = 4 * Number.EPSILON * Math.max(-low, high);
  return low < high && Math.ceil((low - slack - point) / period) <= (high + slack - point) / period;
}

/** For a sine wave that has a crest at the given angle. */
export const wave =
  (crest: number): IntervalRule =>
  (f, x) => {
    const hasCrest = holdsRepeat(x, crest, 2 * Math.PI);
    const hasTrough = holdsRepeat(x, crest + Math.PI, 2 * Math.PI);
    if (hasCrest && hasTrough) return interval(-1, 1);
    const { low, high } = monotone(f, x, x);
    return interval(hasTrough ? -1 : low, hasCrest ? 1 : high);
  };

export const tangent: IntervalRule = (f, x) =>
  holdsRepeat(x, Math.PI / 2, Math.PI) ? POLE : monotone(f, x, x);
