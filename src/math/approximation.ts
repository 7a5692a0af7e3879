import { binaryExponent, type Float, twoToThe } from './float.js';
import { add, mul, sub, type Term } from './term.js';

/** Enough terms for each of our series to converge far below the last of 64 bits. */
const SERIES_TERMS = 28;

export const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
export const alternating = (k: number): number => (k % 2 === 0 ? 1 : -1);

/**
 * The sum of `coefficient(k) · x^k` for x in `range`, as the shortest polynomial within
 * `tolerance` of it. Chebyshev economisation trades the highest power for lower ones at the least
 * possible error, which comes close to the minimax polynomial without a table of constants.
 */
export function series(
  x: Term,
  coefficient: (k: number) => number,
  range: readonly [number, number],
  tolerance: number,
): Term {
  const coefficients = Array.from({ length: SERIES_TERMS }, (_, k) => coefficient(k));
  const chebyshev = monicChebyshev(range);
  let error = 0;
  for (let degree = SERIES_TERMS - 1; degree > 0; degree--) {
    const leading = coefficients[degree];
    error += Math.abs(leading) * chebyshev[degree].height;
    if (error > tolerance) break;
    for (const [k, part] of chebyshev[degree].coefficients.entries()) coefficients[k] -= leading * part;
    coefficients.pop();
  }
  const terms: Term[] = coefficients;
  return terms.reduceRight((higher, next) => add(mul(higher, x), next));
}

/** For each degree, the monic polynomial that stays closest to 0 on the range. */
function monicChebyshev([low, high]: readonly [number, number]) {
  const centre = (low + high) / 2;
  const quarter = (high - low) / 4;
  const family = [
    { coefficients: [1], height: 1 },
    { coefficients: [-centre, 1], height: 2 * quarter },
  ];
  for (let degree = 2; degree < SERIES_TERMS; degree++) {
    const last = family[degree - 1].coefficients;
    const before = family[degree - 2].coefficients;
    const pull = (degree === 2 ? 2 : 1) * quarter * quarter;
    family.push({
      coefficients: [0, ...last].map(
        (raised, k) => raised - centre * (last[k] ?? 0) - pull * (before[k] ?? 0),
      ),
      height: family[degree - 1].height * quarter,
    });
  }
  return family;
}

/** A constant to twice the precision of a double: its nearest double, and what that leaves out. */
export type LongConstant = readonly [number, number];

/**
 * `x - n · step` for a whole n, without the cancellation (Cody and Waite). The step is cut into
 * `pieces`, all but the last short enough that a product with n is exact while |n| is below
 * 2^12 in 32 bits and 2^22 in 64.
 */
export function minusMultiple(float: Float, x: Term, n: Term, step: LongConstant, pieces: number): Term {
  const pieceBits = float.bits === 32 ? 12 : 31;
  let [rest] = step;
  let remainder = x;
  for (let piece = 1; piece < pieces; piece++) {
    const unit = twoToThe(binaryExponent(rest) + 1 - pieceBits);
    const head = Math.trunc((rest + step[1]) / unit) * unit;
    remainder = sub(remainder, mul(n, head));
    rest -= head;
  }
  return sub(remainder, mul(n, rest + step[1]));
}
