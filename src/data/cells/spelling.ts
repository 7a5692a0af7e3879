export type DecimalMark = '.' | ',';

/** `Number` alone would also read "", "0x1f" and "Infinity". */
export const PLAIN_NUMBER = /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$/i;

const MISSING =
  /^(?:n\/?a|[-+]?nan|nat|null|none|<na>|\\n|\?+|[-–—]*|\.|#(?:n\/a|nv|div\/0!|value!|ref!|num!|null!|name\?))$/i;

/** Whether trimmed text says that there is no value. */
export const isMissing = (text: string): boolean => MISSING.test(text);

/** A cell's value under each decimal mark that it could be written with. */
export type Readings = Readonly<Partial<Record<DecimalMark, number>>>;

const DRESSED = /^([-+]?) ?(?:\p{Sc} ?)?([-+]?)([\d.,][\d.,' ]*?)(?:[ed]([-+]?\d{1,4}))? ?(?:(%)|\p{Sc})?$/iu;

/** Thousands come in threes, or in the twos of India. */
const digitsWith = (mark: string, other: string) =>
  new RegExp(
    String.raw`^(\d*|[1-9]\d{0,2}(?:[${other}' ]\d{3})+|[1-9]\d?(?:[${other}]\d\d)+[${other}]\d{3})(?:[${mark}](\d*))?$`,
  );
const DIGITS = { '.': digitsWith('.', ','), ',': digitsWith(',', '.') };
const LONGEST_NUMBER = 400;

/** Reads a number as people and spreadsheets write it: `1,234.5`, `1 234,5`, `−3`, `(3)`, `12%`, `$4`, `1D+03`. */
export function readingsOf(text: string): Readings | undefined {
  if (text.length > LONGEST_NUMBER || !/\p{Nd}/u.test(text)) return undefined;
  const regular = text
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .replaceAll('’', "'")
    .replace(/^\((.*)\)$/, '-$1')
    .replace(/^([\d., ]+)-$/, '-$1');
  const [, outer, inner, digits, exponent = 0, percent] = DRESSED.exec(regular) ?? [];
  // Normalising would also make 102 of 10².
  if (digits === undefined || (outer && inner) || /\p{No}/u.test(text)) return undefined;
  const under = (mark: DecimalMark) => {
    const [, whole, fraction = ''] = DIGITS[mark].exec(digits) ?? [];
    const value = Number(
      `${outer}${inner}${whole?.replace(/\D/g, '')}.${fraction}e${Number(exponent) - (percent ? 2 : 0)}`,
    );
    return Number.isFinite(value) ? value : undefined;
  };
  const readings = { '.': under('.'), ',': under(',') };
  return (readings['.'] ?? readings[',']) === undefined ? undefined : readings;
}
