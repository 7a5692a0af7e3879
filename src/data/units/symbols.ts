import { fold } from '../../encoding/fold.js';
import { parse } from '../../encoding/parse.js';
import { vocabulary } from '../../encoding/vocabulary.js';
import { InputError, shown } from '../../validation/input-error.js';
import { KINDS, PREFIXES } from './known.js';

/** The power of each symbol in a unit. */
export type Powers = ReadonlyMap<string, number>;

const PURE = /^(?:|[-–—]|\w*%\w*|‰|pp[mb]|dB|pH|a\.u\.|none|dimensionless|unitless|counts?|cells?|pcs)$/;
const SYMBOL = /[\p{L}\p{Sc}°%‰][\p{L}°%]*(?:2O)?/gu;
const MOST_CHARACTERS = 100;

const spelled = (symbol: string): string =>
  symbol
    .replace(/^\p{Sc}$/u, 'USD')
    .replace('Å', 'angstrom')
    .replace(/^μ/, 'u')
    .replace(/Ω|Ohm/, 'ohm')
    .replace(/^°K$/, 'K')
    .replace('°', 'deg');

export const DIMENSIONS = KINDS[0][0].length;

/** The powers of mass, length, time and so on. A whole name wins over a prefix, as in `min`. */
export function dimensionOf(symbol: string): readonly number[] {
  const name = spelled(symbol);
  const [dimension] =
    KINDS.find(([, , names]) => names.includes(name)) ??
    KINDS.find(([, set, names]) =>
      PREFIXES[set].some((prefix) => name.startsWith(prefix) && names.includes(name.slice(prefix.length))),
    ) ??
    [];
  if (dimension) return dimension;
  throw new InputError(
    `${shown(symbol)} is no unit that we know. Write it in SI units, or as 1 for a pure number.`,
  );
}

/** Reads `kg m/s^2`, `W·m⁻²` or `mg/m3`. */
export function powersIn(unit: string): Powers {
  const plain = unit
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, '^$&')
    .replace(/(?:[°º]|deg(?:rees?)?)\s*(?=[CFK]\b)/g, '°')
    .normalize('NFKC')
    .replaceAll('−', '-')
    .replaceAll('**', '^')
    .trim()
    .replace(/^\//, '1/');
  if (PURE.test(plain)) return new Map();
  const text = plain
    .replace(SYMBOL, '`$&`')
    .replace(/(?<=`)(?=-?\d)/g, '^')
    .replace(/[·⋅×]|\.(?=`)|(?<=[`\d)])\s+(?=[`(])|(?<=`)-(?=`)|(?<=\^-?\d+)(?=`)/g, '*');
  const symbols = [...new Set(plain.match(SYMBOL))];
  const refusal = (cure: string) => new InputError(`${shown(unit)} cannot be read as a unit. ${cure}`);
  if (plain.length > MOST_CHARACTERS) throw refusal('It is too long.');
  if (/\/[^/()]*\*/.test(text))
    throw refusal('Put brackets around all that is below the line, as in J/(mol K).');
  const times = (powers: Powers, by: number): [string, number][] =>
    Array.from(powers, ([symbol, power]) => [symbol, by * power]);
  function product(a: Powers, b: Powers, by: number): Powers {
    return new Map([
      ...a,
      ...times(b, by).map(([symbol, power]) => [symbol, power + (a.get(symbol) ?? 0)] as const),
    ]);
  }
  try {
    const read = fold<{ powers: Powers; number: number }>(parse(text, vocabulary(symbols)), {
      constant: (number) => ({ powers: new Map(), number }),
      variable: (index, number) => ({
        powers: new Map(PURE.test(symbols[index]) ? [] : [[symbols[index], 1]]),
        number,
      }),
      call({ name, scalar }, args) {
        const [a, b = { powers: new Map(), number: 2 }] = args;
        const number = scalar(...args.map((each) => each.number));
        if (name === 'mul' || name === 'div')
          return { powers: product(a.powers, b.powers, name === 'mul' ? 1 : -1), number };
        return {
          powers: new Map(times(a.powers, b.number)),
          number: name === 'pow' || name === 'square' ? number : Number.NaN,
        };
      },
    });
    if (read.number === 1) return read.powers;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  throw refusal('Write it as in kg m/s^2, with no other numbers.');
}
