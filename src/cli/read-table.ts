import { readFile } from 'node:fs/promises';
import { parseCsv } from '../data/csv.js';
import type { Frame } from '../data/frame.js';
import { InputError } from '../validation/input-error.js';
import { causeOf } from './file-errors.js';

export async function readTable(path: string): Promise<Frame> {
  const text = await readFile(path)
    .then((bytes) => new TextDecoder('utf-8', { fatal: true }).decode(bytes))
    .catch((error) => {
      throw new InputError(`Cannot read ${path}: ${causeOf(error, 'file')}.`);
    });
  return parseCsv(text, path);
}
