import type { Cells, Word } from './cells.js';
import { isDate } from './dates.js';

export type Kind = 'empty' | 'numbers' | 'booleans' | 'levels' | 'dates' | 'text';

export const MOST_LEVELS = 30;
/** Up to this many different numbers may be levels among words, as in 2, 4 and "more". */
const MOST_NUMBERED_LEVELS = 8;
const DATES_CHECKED = 100;

const BOOLEAN = /^(?:true|false)$/i;
const KNOWN_STATUS =
  /^[-+]?(?:inf(?:inity)?|∞)$|\b(?:none|bad|time ?out|err(?:or)?|fail(?:ed)?|invalid|missing|unknown|no data|offline|shutdown|overrange)\b/i;

/** What a logger writes in place of a number. Text such as `<0.1` or `12 kg` is a number that we cannot read. */
export const isStatus = ({ text }: Word): boolean =>
  !/^(?:over|under|above|below|(?:less|more) than|about|approx|ca)?[^\p{L}#*[]*\d/iu.test(text);
export const isKnownStatus = ({ text }: Word): boolean => KNOWN_STATUS.test(text);
/** `Error` or `missing` could well name a column, but these could not. */
export const isLoneStatus = (text: string): boolean =>
  /^(?:bad(?: input)?|(?:i\/o )?time ?out|no data)$/i.test(text);
export const isBoolean = ({ text }: Word): boolean => BOOLEAN.test(text);
export const rowsWith = (words: readonly Word[]): number =>
  words.reduce((sum, { rows }) => sum + rows.length, 0);

/** How many numbers there are, and the different ones, up to a few more than could be levels. */
export function census(numbers: Float64Array): { count: number; distinct: Set<number> } {
  const distinct = new Set<number>();
  let count = 0;
  for (let row = 0; row < numbers.length; row++) {
    if (Number.isNaN(numbers[row])) continue;
    count++;
    if (distinct.size <= MOST_LEVELS) distinct.add(numbers[row]);
  }
  return { count, distinct };
}

export function kindOf({ numbers, words }: Cells): Kind {
  if (words.length === 0) return numbers.every(Number.isNaN) ? 'empty' : 'numbers';
  const { count, distinct } = census(numbers);
  const telling = words.filter((word) => !isKnownStatus(word));
  const worded = rowsWith(telling);
  if (
    2 * rowsWith(telling.filter(isBoolean)) > worded &&
    [...distinct].every((one) => one === 0 || one === 1)
  )
    return 'booleans';
  const checked = telling.slice(0, DATES_CHECKED);
  if (worded > count && 2 * checked.filter(({ text }) => isDate(text)).length > checked.length)
    return 'dates';

  const kinds = distinct.size + words.length;
  const areRepeated = kinds <= MOST_LEVELS && 2 * kinds <= count + rowsWith(words);
  if (count === 0) return areRepeated ? 'levels' : 'text';
  if (areRepeated && distinct.size <= MOST_NUMBERED_LEVELS && worded > 1 && 10 * worded > count)
    return 'levels';
  // Ticket numbers, say, are numbers in part, but their words hardly repeat.
  const areCodes = telling.length > Math.min(MOST_LEVELS, count) && 20 * telling.length > count;
  return areCodes && 3 * telling.length > worded ? 'text' : 'numbers';
}
