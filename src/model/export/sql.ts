import type { Label } from '../../data/labels.js';
import { InputError, shown } from '../../validation/input-error.js';
import { type Input, type Language, levelsOf } from './language.js';
import { floatLiteral } from './literals.js';

function quoted(text: string, quote: string): string {
  if (text.includes('\0'))
    throw new InputError(`SQL has no way to write ${shown(text)}. Change it in the table.`);
  return quote + text.replaceAll(quote, quote + quote) + quote;
}

/** Without the table's name, SQLite would read an unknown column as a string. */
const cellOf = ({ name }: Input): string => `data.${quoted(name, '"')}`;
/** The cast stops integer division. */
const numberOf = (input: Input): string => `CAST(${cellOf(input)} AS DOUBLE PRECISION)`;
const textOf = (input: Input): string => `TRIM(${cellOf(input)})`;

/** A cast makes 0 of an empty cell or a word, which then differs from the cell. */
function isPresent(input: Input): string {
  const levels = levelsOf(input);
  if (levels) return `${textOf(input)} IN (${levels.map((level) => quoted(level, "'")).join(', ')})`;
  return input.source
    ? `LOWER(${textOf(input)}) IN ('true', 'false', '1', '0')`
    : `${numberOf(input)} = ${cellOf(input)}`;
}

/** A query of the table `data`, for SQLite. */
export const sql: Language = {
  comment: '--',
  infinity: '9e999',
  notANumber: 'NULL',
  pi: 'PI()',
  digits: floatLiteral,
  variable: (input) =>
    input.source ? `(1.0 * (LOWER(${textOf(input)}) IN ('true', '1')))` : numberOf(input),
  indicator: (input, level) => `(1.0 * (${textOf(input)} = ${quoted(level, "'")}))`,
  call: (name, args) => `${name.toUpperCase()}(${args})`,
  choice(scores, labels) {
    const written = (label: Label) =>
      typeof label === 'string' ? quoted(label, "'") : `${label}`.toUpperCase();
    return `CASE MAX(${scores.join(', ')})${scores.map((score, at) => `\n    WHEN ${score} THEN ${written(labels[at])}`).join('')} END`;
  },
  document(formula, inputs) {
    const checks = inputs.map(isPresent).join('\n  AND ');
    return `SELECT ${checks ? `CASE WHEN ${checks}\n  THEN ${formula}\nEND` : formula} AS prediction\nFROM data;`;
  },
};
