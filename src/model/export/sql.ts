import { InputError, shown } from '../../validation/input-error.js';
import type { Language } from './language.js';
import { floatLiteral } from './literals.js';

function quoted(name: string): string {
  if (name.includes('\0'))
    throw new InputError(`SQL has no way to write the name ${shown(name)}. Rename that column.`);
  return `"${name.replaceAll('"', '""')}"`;
}

/** A query of the table `data`, for SQLite. */
export const sql: Language = {
  infinity: '9e999',
  notANumber: 'NULL',
  pi: 'PI()',
  digits: floatLiteral,
  // The cast stops integer division. Without the table's name, SQLite would read an unknown column as a string.
  variable: ({ name }) => `CAST(data.${quoted(name)} AS DOUBLE PRECISION)`,
  call: (name, args) => `${name.toUpperCase()}(${args})`,
  document: (formula) => `SELECT ${formula} AS prediction\nFROM data;`,
};
