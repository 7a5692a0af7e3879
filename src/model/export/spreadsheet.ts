import { InputError } from '../../validation/input-error.js';
import { type Input, type Language, levelsOf } from './language.js';

/** Excel's limit on a formula. */
const MAX_CHARACTERS = 8192;
/** A character that spreadsheets escape in different ways, or else a run short enough for one of Excel's literals. */
const PIECE = /(["\\\p{Cc}])|[^"\\\p{Cc}]{1,127}/gu;

const letters = (index: number): string =>
  (index < 26 ? '' : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

const character = (code: number): string => `${code < 128 ? 'CHAR' : 'UNICHAR'}(${code})`;

const quoted = (text: string): string =>
  Array.from(text.matchAll(PIECE), ([run, special]) =>
    special ? character(special.charCodeAt(0)) : `"${run}"`,
  ).join(' & ') || '""';

const cellOf = ({ index }: Input): string => `$${letters(index)}2`;
const holds = (input: Input, level: string): string =>
  `EXACT(TRIM(${cellOf(input)}), TRIM(${quoted(level)}))`;

function isPresent(input: Input): string {
  const cell = cellOf(input);
  const tests = levelsOf(input)?.map((level) => holds(input, level));
  if (tests) return `OR(${tests.join(', ')})`;
  return input.source ? `OR(ISLOGICAL(${cell}), ISNUMBER(${cell}))` : `ISNUMBER(${cell})`;
}

/** A formula for row 2 of a sheet that has the inputs from column A on, under their names. */
export const spreadsheet: Language = {
  infinity: 'NA()',
  notANumber: 'NA()',
  pi: 'PI()',
  variable: (input) => (input.source ? `IF(${cellOf(input)}, 1, 0)` : cellOf(input)),
  indicator: (input, level) => `IF(${holds(input, level)}, 1, 0)`,
  call: (name, args) => `${name.toUpperCase()}(${args})`,
  choice(scores, labels) {
    const written = labels.map((label) =>
      typeof label === 'string' ? quoted(label) : `${label}`.toUpperCase(),
    );
    return scores
      .slice(0, -1)
      .reduceRight(
        (rest, score, at) =>
          `IF(${score} >= MAX(${scores.slice(at + 1).join(', ')}), ${written[at]}, ${rest})`,
        written[written.length - 1],
      );
  },
  document(formula, inputs) {
    // Unchecked, a blank cell would count as 0, and a column that has moved would go unnoticed.
    const checks = inputs.map(
      (input) => `EXACT($${letters(input.index)}$1, ${quoted(input.name)}), ${isPresent(input)}`,
    );
    const text = inputs.length > 0 ? `=IF(AND(${checks.join(', ')}), ${formula}, NA())` : `=${formula}`;
    if (text.length <= MAX_CHARACTERS) return text;
    throw new InputError(
      `A spreadsheet's formula can have ${MAX_CHARACTERS} characters, not ${text.length}. Export a smaller one.`,
    );
  },
};
