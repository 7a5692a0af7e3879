import { FieldError } from '../../validation/field-error.js';
import { InputError, shown } from '../../validation/input-error.js';
import type { Cells, Word } from './cells.js';

export type DateOrder = 'dmy' | 'mdy';

const HALF_A_DAY = 43_200_000;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH_NAME = `(?:${MONTHS.join('|')})[a-z]*`;
const DAYS = [
  String.raw`(?<year>\d{4})[-/.](?<month>\d\d?)(?:[-/.](?<day>\d\d?))?`,
  String.raw`(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4}|\d\d)`,
  String.raw`(?<first>\d\d?)[-/](?<second>\d\d?)[-/](?<year>\d{4}|\d\d)`,
  String.raw`(?<day>\d\d?)[-. ]+(?<month>${MONTH_NAME})[-., ]+(?<year>\d{4}|\d\d)`,
  String.raw`(?<month>${MONTH_NAME})\.? (?:(?<day>\d\d?),? )?(?<year>\d{4})`,
];
const CLOCK = String.raw`(?<hour>\d\d?):(?<minute>\d\d)(?::(?<seconds>\d\d(?:[.,]\d+)?))?\s?(?<half>[ap]m)? ?(?:z|utc|gmt)?(?:(?<sign>[-+])(?<zone>\d\d):?(?<zoneMinute>\d\d)?)?`;
const FORMS = [...DAYS.map((day) => `${day}(?:(?:t|,? +)${CLOCK})?`), CLOCK].map(
  (form) => new RegExp(`^${form}$`, 'i'),
);

type Parts = Readonly<Partial<Record<string, string>>>;

function partsOf(text: string): Parts | undefined {
  for (const form of FORMS) {
    const parts = form.exec(text)?.groups;
    if (parts) return parts;
  }
  return undefined;
}

export const isDate = (text: string): boolean => partsOf(text) !== undefined;

/** Milliseconds since 1970, or NaN for a day that no calendar has. */
function instantOf(parts: Parts, order: DateOrder): number {
  const { year = '1970', first, second, hour = 0, minute = 0, seconds = '0', half, sign } = parts;
  const { day = 1, month = '1' } = first
    ? { day: order === 'dmy' ? first : second, month: order === 'dmy' ? second : first }
    : parts;
  const monthIndex = (Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1) - 1;
  const century = year.length > 2 ? 0 : Number(year) < 69 ? 2000 : 1900;
  const midnight = Date.UTC(century + Number(year), monthIndex, Number(day));
  if (new Date(midnight).getUTCMonth() !== monthIndex) return Number.NaN;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const zone = (60 * Number(parts.zone ?? 0) + Number(parts.zoneMinute ?? 0)) * (sign === '-' ? -1 : 1);
  return midnight + 1000 * (60 * (60 * hours + Number(minute) - zone) + Number(seconds.replace(',', '.')));
}

/** A column of dates as milliseconds. One date such as 25/12/2024 settles the order of day and month for all. */
export function instantsOf(
  { numbers, words }: Cells,
  order: DateOrder | undefined,
  placeOf: (place: number) => string,
): Float64Array {
  const dates = words.map(({ text }) => partsOf(text));
  const open = words.filter((_, at) => dates[at]?.first && +dates[at].first !== Number(dates[at].second));
  const exceeds = (part: string) => dates.some((parts) => Number(parts?.[part]) > 12);
  const settled = order ?? (exceeds('first') ? 'dmy' : exceeds('second') ? 'mdy' : undefined);
  const quoted = ({ place, text }: Word) => `${placeOf(place)}: ${shown(text)}`;
  if (!settled && open.length > 0) {
    const complaint = `must say dmy or mdy. ${quoted(open[0])} may start with the day or the month.`;
    throw new FieldError('the options', 'dateOrder', complaint);
  }
  const instants = new Float64Array(numbers.length).fill(Number.NaN);
  for (const [at, word] of words.entries()) {
    const instant = dates[at] ? instantOf(dates[at], settled ?? 'dmy') : Number.NaN;
    if (Number.isNaN(instant))
      throw new InputError(`${quoted(word)} is no date. Correct the cell or empty it.`);
    for (const row of word.rows) instants[row] = instant;
  }
  const hasNoDay = dates.every((parts) => parts?.year === undefined);
  const wrapped = hasNoDay
    ? instants.findIndex((instant, row) => instant < instants[row - 1] - HALF_A_DAY)
    : -1;
  if (wrapped < 0) return instants;
  const word = words.find(({ rows }) => rows.includes(wrapped)) as Word;
  throw new InputError(
    `${quoted(word)} may be on the next day. Give the times their dates, or sort the rows.`,
  );
}
