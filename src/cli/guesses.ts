import type { Guess } from '../evaluation/parametric/parametric.js';
import { InputError, shown } from '../validation/input-error.js';

/** Reads the texts of `--param`, such as `k=0.3`, `k=0.3:0:1` and `k=:0`. */
export function guessesFrom(texts: readonly string[]): Record<string, Guess> {
  const guesses = new Map<string, Guess>();
  for (const text of texts) {
    const [, name, rest] = text.match(/^\s*(.+?)\s*=([^=]*)$/) ?? [];
    const numbers = rest?.split(':').map((part) => (part.trim() === '' ? undefined : Number(part)));
    if (!numbers || numbers.length > 3 || numbers.some(Number.isNaN))
      throw new InputError(
        `--param must be NAME=START:MIN:MAX, such as k=0.3 or k=0.3:0:1, not ${shown(text)}.`,
      );
    if (guesses.has(name)) throw new InputError(`--param gives "${name}" twice.`);
    const [start, min, max] = numbers;
    guesses.set(name, { start, min, max });
  }
  return Object.fromEntries(guesses);
}
