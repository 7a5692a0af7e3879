/** A key is a whole number below 2^53, so it is plain data that survives JSON and threads. */
export type Key = number;

const WORD = 2 ** 32;

/** A bijection on 32 bits in which each input bit flips about half of the output bits. */
export function avalanche(word: number): number {
  let bits = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

export const lowWord = (key: Key): number => key | 0;
export const highWord = (key: Key): number => Math.floor(key / WORD) | 0;
export const keyOf = (high: number, low: number): Key => (high >>> 11) * WORD + (low >>> 0);

/** The key of a numbered branch, unrelated to its parent's key and to those of its siblings. */
export function branch(key: Key, index: number): Key {
  const salt = avalanche(index + 0x3c6ef372);
  const high = avalanche(highWord(key) ^ avalanche(lowWord(key) + salt));
  return keyOf(high, avalanche(lowWord(key) ^ avalanche(high - salt)));
}
