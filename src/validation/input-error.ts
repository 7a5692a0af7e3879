import { closest, distance } from 'fastest-levenshtein';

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
  // With most letters changed, it is another name and no slip.
  if (!nearest.startsWith(typed) && distance(typed, nearest) > 0.7 * Math.max(typed.length, nearest.length))
    return '';
  return ` Did you mean "${valid[folded.indexOf(nearest)]}"?`;
}

const LONGEST_SHOWN = 60;

/** A value as a message quotes it: short, whatever it is. */
export function shown(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) {
    const items = value.slice(0, 4).map((item) => (Array.isArray(item) ? '[…]' : shown(item)));
    return `[${items.join(', ')}${value.length > items.length ? ', …' : ''}]`;
  }
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > LONGEST_SHOWN ? `${value.slice(0, LONGEST_SHOWN)}…` : value);
}
