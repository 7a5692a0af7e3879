import type { Tree } from '../encoding/tree.js';
import { criterionSalt, highOf, lowOf } from './fingerprints.js';
import type { Criterion } from './losses.js';

const ENTRIES = 2 ** 14;

/**
 * The errors of recent trees. In a converged population most children have been born before.
 * A new entry overwrites whichever one has its place, and a hit gives what scoring would.
 */
export class ErrorMemo {
  // An entry is 32 bytes: the fingerprint, the error, and the bound that it was scored against.
  readonly #numbers = new Float64Array(4 * ENTRIES).fill(NaN);
  readonly #words = new Int32Array(this.#numbers.buffer);
  #entry = 0;
  #high = 0;
  #low = 0;

  /** The tree's error, or infinity if that is known to be above the bound, or else NaN. Fingerprint it first. */
  recall(tree: Tree, criterion: Criterion, bound: number): number {
    const { length } = tree.nodes;
    this.#high = highOf(length - 1, length) ^ criterionSalt(criterion);
    this.#low = lowOf(length - 1, length);
    const entry = this.#low & (ENTRIES - 1);
    this.#entry = entry;
    if (this.#words[8 * entry] !== this.#high || this.#words[8 * entry + 1] !== this.#low) return NaN;
    const error = this.#numbers[4 * entry + 1];
    return error < Infinity || bound <= this.#numbers[4 * entry + 2] ? error : NaN;
  }

  /** Notes the error of the tree that was last asked for. */
  remember(error: number, bound: number): void {
    const entry = this.#entry;
    this.#words[8 * entry] = this.#high;
    this.#words[8 * entry + 1] = this.#low;
    this.#numbers[4 * entry + 1] = error;
    this.#numbers[4 * entry + 2] = bound;
  }
}
