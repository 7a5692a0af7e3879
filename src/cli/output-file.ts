import { access, constants, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { InputError } from '../validation/input-error.js';
import { causeOf } from './file-errors.js';

const identityOf = (path: string) => stat(path, { bigint: true }).catch(() => undefined);

/**
 * Refuses, before any work, a path that cannot be written or that is one of the `inputs`. The
 * function that it gives writes the file whole or not at all, and does nothing if there is no path.
 */
export async function outputFile(
  path: string | undefined,
  inputs: readonly (string | undefined)[],
): Promise<(content: () => string) => Promise<void>> {
  if (path === undefined) return async () => {};
  const refuse = (error: NodeJS.ErrnoException) => {
    throw new InputError(`Cannot write ${path}: ${causeOf(error, 'folder')}.`);
  };
  const existing = await identityOf(path);
  if (path === '' || existing?.isDirectory()) throw new InputError(`Cannot write "${path}": it is a folder.`);
  for (const input of inputs) {
    const other = input === undefined ? undefined : await identityOf(input);
    if (existing && other?.ino === existing.ino && other.dev === existing.dev) {
      throw new InputError(`${path} is an input, and writing would destroy it. Name another file.`);
    }
  }
  await access(`${dirname(resolve(path))}/`, constants.W_OK).catch(refuse);
  if (existing) await access(path, constants.W_OK).catch(refuse);
  const { default: writeWhole } = await import('write-file-atomic');
  return (content) => writeWhole(path, content()).catch(refuse);
}
