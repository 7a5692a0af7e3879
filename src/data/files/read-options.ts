import * as t from 'io-ts';
import {
  abortSignal,
  names,
  oneOf,
  satisfying,
  text,
  trueOrFalse,
  wholeNumber,
} from '../../validation/codecs.js';

function isEncoding(label: unknown): boolean {
  try {
    return typeof label === 'string' && Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

/** What settles a file that could be read in two ways. Each is worked out from the file by default. */
export const fileFields = {
  /** A worksheet's name, or its number from 1. */
  sheet: satisfying<string | number>("a sheet's name or number", t.union([t.string, wholeNumber(1)]).is),
  /** The line that names the columns, counted from 1, or 0 if none does. */
  header: wholeNumber(0),
  /** A space stands for any run of spaces and tabs. */
  delimiter: satisfying<string>(
    'one character',
    (value) => typeof value === 'string' && /^[^"\r\n]$/.test(value),
  ),
  decimal: oneOf(['.', ',']),
  encoding: satisfying<string>('an encoding such as utf-8 or windows-1252', isEncoding),
};

export const readOptions = t.partial({
  ...fileFields,
  /** What messages call the table. */
  source: text,
  /** Columns whose cells to keep as written too, in `remarks.verbatim`. */
  verbatim: names,
  /** Keeps a line that has all its cells as a row, even if none holds a value, so that predictions line up. */
  everyRow: trueOrFalse,
  signal: abortSignal,
});

export type ReadOptions = t.TypeOf<typeof readOptions>;
