import { readFile } from 'node:fs/promises';
import { InputError } from '../validation/input-error.js';
import { causeOf } from './file-errors.js';

export const readText = (path: string): Promise<string> =>
  readFile(path)
    .then((bytes) => new TextDecoder('utf-8', { fatal: true }).decode(bytes))
    .catch((error) => {
      throw new InputError(`Cannot read ${path}: ${causeOf(error, 'file')}.`);
    });
