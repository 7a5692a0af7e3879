import {
  accessSync,
  constants,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { causeOf } from '../../validation/file-errors.js';
import { InputError } from '../../validation/input-error.js';
import type { Files } from './files.js';

function attempt<T>(verb: 'read' | 'write', path: string, act: () => T): T {
  try {
    return act();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `Cannot ${verb} ${path}: ${causeOf(error as Error, verb === 'read' ? 'file' : 'folder')}.`,
    );
  }
}

const found = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false });

/** Equal for two paths to one file, be it there yet or not. */
function identityOf(path: string): string {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats ? `${stats.dev}:${stats.ino}` : join(realpathSync(dirname(path)), basename(path));
  } catch {
    return resolve(path);
  }
}

export const files: Files = {
  read: (path) => attempt('read', `${path}`, () => readFileSync(path, 'utf8').replace(/^\ufeff/, '')),
  holdsData: (path) => Boolean(found(path)?.isFile() && found(path)?.size),
  writer: (path, others = []) =>
    attempt('write', path, () => {
      const existing = found(path);
      if (/(?:^|[/\\])$/.test(path) || existing?.isDirectory())
        throw new InputError(`Cannot write "${path}": it is a folder.`);
      // Renaming a file over a device or a pipe would replace it.
      if (existing && !existing.isFile())
        return (text) => attempt('write', path, () => writeFileSync(path, text));
      if (others.some((other) => identityOf(other) === identityOf(path)))
        throw new InputError(
          `${path} is an input or another output, and writing would destroy it. Name another file.`,
        );
      accessSync(`${dirname(resolve(path))}/`, constants.W_OK);
      if (existing) accessSync(path, constants.W_OK);
      const { sync: writeWhole } = createRequire(import.meta.url)('write-file-atomic');
      // The library ignores a short write, as on a full disk, so we fill its temporary file.
      const filling = (text: string) => ({
        tmpfileCreated: (temporary: string) => writeFileSync(temporary, text),
      });
      return (text) => attempt('write', path, () => writeWhole(path, '', filling(text)));
    }),
};
