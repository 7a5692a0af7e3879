export type Precision = 32 | 64;

/** What a function needs to know about the width of float that it is written for. */
export interface Float {
  readonly bits: Precision;
  readonly fractionBits: number;
  readonly maxExponent: number;
  /** The gap between 1 and the next number. */
  readonly epsilon: number;
  readonly minNormal: number;
}

export const FLOATS: Readonly<Record<Precision, Float>> = {
  32: { bits: 32, fractionBits: 23, maxExponent: 127, epsilon: 2 ** -23, minNormal: 1.1754943508222875e-38 },
  64: {
    bits: 64,
    fractionBits: 52,
    maxExponent: 1023,
    epsilon: 2 ** -52,
    minNormal: 2.2250738585072014e-308,
  },
};

const scratch = new DataView(new ArrayBuffer(8));

/** floor(log2 |x|), exactly, for a normal number. */
export function binaryExponent(x: number): number {
  scratch.setFloat64(0, x);
  return ((scratch.getUint16(0) >> 4) & 0x7ff) - 1023;
}

/** 2^n, exactly, for a whole n; 0 below the normal numbers and infinite above them. */
export function twoToThe(n: number): number {
  scratch.setFloat64(0, 0);
  scratch.setUint16(0, Math.min(Math.max(n + 1023, 0), 0x7ff) << 4);
  return scratch.getFloat64(0);
}

/** base^n for a whole n of at least 0, by products alone, so that every engine agrees. */
export function wholePower(base: number, n: number): number {
  let power = 1;
  for (let rest = n, square = base; rest > 0; rest >>= 1, square *= square) if (rest & 1) power *= square;
  return power;
}
