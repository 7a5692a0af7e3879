import { avalanche, type Key, keyOf } from './mix.js';

/** A checksum of plain data, typed arrays included. It notices accidents, and is no defence against forgery. */
export function digest(data: unknown): Key {
  let [low, high] = [1, 2];
  const float = new Float64Array(1);
  const halves = new Int32Array(float.buffer);

  function add(value: number): void {
    // Engines differ in the bits of NaN.
    float[0] = Number.isNaN(value) ? Number.MAX_VALUE : value;
    low = avalanche(low ^ halves[0]) + high;
    high = avalanche(high ^ halves[1]) + (low | 0);
  }

  function walk(value: unknown): void {
    if (typeof value === 'number') add(value);
    else if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      const items = value as ArrayLike<unknown>;
      for (let at = 0; at < items.length; at++) walk(items[at]);
      add(items.length);
    } else if (typeof value === 'object' && value !== null) {
      const entries = Object.entries(value).filter(([, part]) => part !== undefined);
      walk(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
    } else
      walk(Array.from(typeof value === 'function' ? '' : String(value), (letter) => letter.codePointAt(0)));
  }

  walk(data);
  return keyOf(high, low);
}
