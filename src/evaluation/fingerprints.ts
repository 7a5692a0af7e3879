import { MAX_SPAN, spanOf } from '../encoding/node.js';
import type { Tree } from '../encoding/tree.js';

// A fingerprint is 64 bits that stand for a subtree with its numbers, to the last bit and in order.
// Subtrees that share one are taken to have the same values.

/** The two halves of the fingerprint of each subtree that was last asked for, by position. */
export const highs = new Int32Array(MAX_SPAN);
export const lows = new Int32Array(MAX_SPAN);

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

function stir(state: number, word: number, multiplier: number): number {
  const product = Math.imul(state ^ word, multiplier);
  return product ^ (product >>> 15);
}

const [HIGH, LOW, THIRD] = [0x2c1b3c6d, 0x297a2d39, 0x7feb352d];

/** Fingerprints the whole tree only, at its root's position. With no branch, it is the quicker by far. */
export function fingerprintTree({ nodes, values }: Tree, salt: number): void {
  let high = salt;
  let low = salt;
  for (let at = 0; at < nodes.length; at++) {
    double[0] = values[at];
    const word = stir(halves[1], 0, THIRD) ^ nodes[at];
    high = stir(high + halves[0], word, HIGH);
    low = stir(low + word, Math.imul(halves[0], THIRD) + halves[1], LOW);
  }
  highs[nodes.length - 1] = high;
  lows[nodes.length - 1] = low;
}

export function fingerprintSubtrees({ nodes, values }: Tree, salt: number): void {
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    double[0] = values[at];
    let high = stir(stir(salt + node, halves[1], THIRD), halves[0], HIGH);
    let low = stir(stir(salt + node, halves[0], HIGH), halves[1], LOW);
    for (let child = at - 1, before = at - spanOf(node); child > before; child -= spanOf(nodes[child])) {
      high = stir(high + lows[child], highs[child], HIGH);
      low = stir(low, lows[child], LOW);
    }
    highs[at] = high;
    lows[at] = low;
  }
}

const salts = new WeakMap<object, number>();
let saltsMade = 0;

/** A number that tells one vocabulary or criterion from another in a fingerprint. */
export function saltOf(object: object): number {
  let salt = salts.get(object);
  if (salt === undefined) {
    salt = Math.imul(++saltsMade, 0x9e3779b1);
    salts.set(object, salt);
  }
  return salt;
}
