import { readFile } from 'node:fs/promises';
import { parseCsv } from '../data/csv.js';
import type { Frame } from '../data/frame.js';
import { InputError } from '../validation/input-error.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text',
};

export async function readTable(path: string): Promise<Frame> {
  const text = await readFile(path)
    .then((bytes) => new TextDecoder('utf-8', { fatal: true }).decode(bytes))
    .catch(({ code = '', message }: NodeJS.ErrnoException) => {
      throw new InputError(`Cannot read ${path}: ${CAUSES[code] ?? message}.`);
    });
  return parseCsv(text, path);
}
