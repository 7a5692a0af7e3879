import { closest } from 'fastest-levenshtein';

/** A fault in what the caller gave us. Its message names the cause and, where we know it, the cure. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** A sentence, with a leading space, that offers the nearest of the valid names. */
export function didYouMean(name: string, valid: readonly string[]): string {
  if (valid.length === 0) return '';
  const folded = valid.map((candidate) => candidate.toLowerCase());
  const typed = name.toLowerCase();
  const nearest = folded.find((candidate) => candidate.startsWith(typed)) ?? closest(typed, folded);
  return ` Did you mean "${valid[folded.indexOf(nearest)]}"?`;
}
