import { log } from '../math/exponential.js';
import { scalarFunction } from '../math/scalar.js';
import { avalanche, highWord, type Key, keyOf, lowWord } from './mix.js';

export const DEFAULT_SEED = 1;

const GOLDEN_RATIO_STEP = 0x9e3779b9 | 0;
const portableLog = scalarFunction(1, log);

/**
 * A seeded stream of random numbers, the same in every engine. It hashes a counter with its key,
 * so it needs no warming up and is cheap enough to make anew for each stage of each offspring.
 */
export class Random {
  #counter: number;
  readonly #salt: number;

  constructor(key: Key) {
    this.#counter = avalanche(lowWord(key));
    this.#salt = avalanche(highWord(key) ^ GOLDEN_RATIO_STEP);
  }

  #word(): number {
    this.#counter = (this.#counter + GOLDEN_RATIO_STEP) | 0;
    return avalanche(avalanche(this.#counter) ^ this.#salt);
  }

  /** The key of an independent stream. */
  split(): Key {
    return keyOf(this.#word(), this.#word());
  }

  /** Uniform in [0, 1). */
  uniform(): number {
    return (this.#word() >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `count - 1`, for a count of up to 2^32. */
  below(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }

  /** An index, drawn in proportion to its weight. */
  weighted(weights: readonly number[]): number {
    let total = 0;
    for (const weight of weights) total += weight;
    let rest = this.uniform() * total;
    let index = 0;
    for (; index < weights.length - 1 && rest >= weights[index]; index++) rest -= weights[index];
    return index;
  }

  /** Standard normal, as a ratio of uniforms. Leva's (1992) ellipses spare 99% of the logarithms. */
  normal(): number {
    for (;;) {
      const u = 1 - this.uniform();
      const v = 1.7156 * (this.uniform() - 0.5);
      const x = u - 0.449871;
      const y = Math.abs(v) + 0.386595;
      const ellipse = x * x + y * (0.196 * y - 0.25472 * x);
      if (ellipse < 0.27597 || (ellipse <= 0.27846 && v * v <= -4 * u * u * portableLog(u))) return v / u;
    }
  }

  /** The whole numbers below `count`, in a random order. */
  permutation(count: number): Int32Array {
    const order = new Int32Array(count);
    for (let last = 0; last < count; last++) {
      const other = this.below(last + 1);
      order[last] = order[other];
      order[other] = last;
    }
    return order;
  }

  shuffled<T>(items: Iterable<T>): T[] {
    const all = [...items];
    return Array.from(this.permutation(all.length), (index) => all[index]);
  }
}
