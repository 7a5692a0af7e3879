import { binaryExponent, twoToThe } from './float.js';

const PRECISION = 1200n;
const DIGIT_BITS = 26;
const DIGITS = 5;

/** atan(1/n) · 2^PRECISION. */
function arccotangent(n: bigint): bigint {
  let sum = 0n;
  for (let k = 1n, power = (1n << PRECISION) / n; power !== 0n; k += 2n, power /= -n * n) sum += power / k;
  return sum;
}

let turnsPerRadian: bigint | undefined;
const digitsByExponent: number[][] = [];

/** The fraction of a turn that 2^exponent radians leave over, as a sum of 26-bit digits. */
function leftoverTurn(exponent: number): number[] {
  // Machin's formula: π/4 = 4·atan(1/5) − atan(1/239).
  turnsPerRadian ??= (1n << (2n * PRECISION)) / (32n * arccotangent(5n) - 8n * arccotangent(239n));
  const turns = turnsPerRadian;
  return Array.from({ length: DIGITS }, (_, index) => {
    const place = DIGIT_BITS * (index + 1);
    const digit = BigInt.asUintN(DIGIT_BITS, turns >> (PRECISION - BigInt(exponent + place)));
    return Number(digit) * twoToThe(-place);
  });
}

const fraction = (turns: number): number => turns - Math.round(turns);

/** The angle in [−π, π] that points the same way as x, within 2e-15 for any x above 1 in size. */
export function withinOneTurn(x: number): number {
  if (!Number.isFinite(x)) return NaN;
  const exponent = Math.max(binaryExponent(x), 0);
  digitsByExponent[exponent] ??= leftoverTurn(exponent - 52);
  const whole = x / twoToThe(exponent - 52);
  const low = whole % 2 ** 27;
  const digits = digitsByExponent[exponent];
  let turns = 0;
  // Each product fits in 53 bits, so whole turns drop out exactly.
  for (let index = DIGITS - 1; index >= 0; index--) {
    turns = fraction(turns + fraction(low * digits[index]) + fraction((whole - low) * digits[index]));
  }
  return 2 * Math.PI * turns;
}
