import { MAX_SPAN } from '../encoding/node.js';
import type { Tree } from '../encoding/tree.js';
import { memoised } from '../math/memoised.js';

// A fingerprint is 64 bits that stand for a subtree with its numbers, to the last bit and in order.
// Subtrees that share one are taken to have the same values. Each half is a polynomial in the mixed
// nodes, so one pass without a branch gives those of all prefixes, and a subtree's is a difference.

const HIGH = 0x2c1b3c6d;
const LOW = 0x297a2d3b;
const THIRD = 0x7feb352d;

function powersOf(base: number): Int32Array {
  const powers = new Int32Array(MAX_SPAN + 1).fill(1);
  for (let span = 1; span <= MAX_SPAN; span++) powers[span] = Math.imul(powers[span - 1], base);
  return powers;
}

const highPowers = powersOf(HIGH);
const lowPowers = powersOf(LOW);
const highs = new Int32Array(MAX_SPAN + 1);
const lows = new Int32Array(MAX_SPAN + 1);
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

function stirred(word: number, multiplier: number): number {
  const product = Math.imul(word ^ (word >>> 16), multiplier);
  return product ^ (product >>> 15);
}

let saltsMade = 0;

/** A number that tells one vocabulary or criterion from another in a fingerprint. */
const newSalt = (_: object): number => Math.imul(++saltsMade, 0x9e3779b1);
export const criterionSalt = memoised(newSalt);
const vocabularySalt = memoised(newSalt);

/** Prepares `highOf` and `lowOf` for this tree. */
export function fingerprint({ nodes, values, vocabulary }: Tree): void {
  const salt = vocabularySalt(vocabulary);
  let high = 0;
  let low = 0;
  for (let at = 0; at < nodes.length; at++) {
    double[0] = values[at];
    const symbol = stirred(nodes[at] ^ salt, THIRD);
    const first = stirred((symbol + halves[1]) | 0, HIGH);
    const second = stirred(first ^ halves[0], THIRD);
    high = (Math.imul(high, HIGH) + second) | 0;
    low = (Math.imul(low, LOW) + stirred((second + symbol + Math.imul(first, LOW)) | 0, LOW)) | 0;
    highs[at + 1] = high;
    lows[at + 1] = low;
  }
}

export const highOf = (at: number, span: number): number =>
  (highs[at + 1] - Math.imul(highs[at + 1 - span], highPowers[span])) | 0;
export const lowOf = (at: number, span: number): number =>
  (lows[at + 1] - Math.imul(lows[at + 1 - span], lowPowers[span])) | 0;
