import { ln } from '../../evaluation/likelihood.js';

/** A magnitude that a person would write as p/q, times or over π or π². */
export interface SimpleNumber {
  readonly value: number;
  /** Minus the logarithm of how often laws hold it. */
  readonly nats: number;
  readonly above: readonly number[];
  readonly below: readonly number[];
}

const LARGEST_PART = 12;
const LARGEST_WHOLE = 100;

const pis = (power: number): number[] => new Array(Math.max(power, 0)).fill(Math.PI);

function simple(p: number, q: number, piPower: number): SimpleNumber {
  const above = [p, ...pis(piPower)];
  const below = [q, ...pis(-piPower)];
  const [top, bottom] = [above, below].map((parts) => parts.reduce((a, b) => a * b));
  const nats = 1.4 + 1.5 * ln(p * q) + 1.9 * Math.abs(piPower);
  return {
    value: top / bottom,
    nats,
    above: above.filter((part) => part !== 1),
    below: below.filter((part) => part !== 1),
  };
}

const shareFactor = (a: number, b: number): boolean => (b === 0 ? a > 1 : shareFactor(b, a % b));

let table: SimpleNumber[] | undefined;

export function simpleNumbers(): readonly SimpleNumber[] {
  if (table) return table;
  table = [];
  for (let p = 1; p <= LARGEST_WHOLE; p++) {
    for (let q = 1; q <= (p <= LARGEST_PART ? LARGEST_PART : 1); q++) {
      if (shareFactor(p, q)) continue;
      table.push(simple(p, q, 0));
      if (p * q <= LARGEST_PART) table.push(simple(p, q, 1), simple(p, q, -1));
      if (p * q <= 4) table.push(simple(p, q, 2), simple(p, q, -2));
    }
  }
  return table;
}

export const simpleNumberAt = (value: number): SimpleNumber | undefined =>
  simpleNumbers().find(
    (number) => Math.abs(number.value - Math.abs(value)) <= 8 * Number.EPSILON * number.value,
  );

/** A simple number by its parts, unless its decimals are as short. */
export function spelling(magnitude: number): readonly [above: readonly number[], below: readonly number[]] {
  const number = String(magnitude).length > 6 ? simpleNumberAt(magnitude) : undefined;
  if (!number) return [[magnitude], []];
  return String(number.value).length > 6 ? [number.above, number.below] : [[number.value], []];
}
