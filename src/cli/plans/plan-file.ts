import { basename, dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as t from 'io-ts';
import JSON5 from 'json5';
import { files } from '#files';
import { text } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { apart, readTables } from '../read-table.js';

/** A plan's JSON, where people may type comments and trailing commas, and the ways to follow the paths in it, which start from its own folder. */
export class PlanFile {
  readonly content: Readonly<Record<string, unknown>>;
  /** The files that were read, which no output may replace. */
  readonly inputs: string[];

  constructor(readonly path: string) {
    this.inputs = [path];
    const source = files.read(path);
    try {
      this.content = JSON5.parse(source);
    } catch (error) {
      throw new InputError(`${path} is not valid JSON (${(error as Error).message}).`);
    }
    if (!t.UnknownRecord.is(this.content)) throw new InputError(`${path} must hold a JSON object.`);
  }

  pathOf(value: unknown, field: string): string {
    const path = resolve(dirname(this.path), decode(text, value, `the plan's "${field}"`));
    this.inputs.push(path);
    return path;
  }

  urlOf(module: unknown): string {
    return pathToFileURL(this.pathOf(module, 'module')).href;
  }

  /** What is not as expected is passed on, for the library to refuse. */
  configuration(given: unknown): unknown {
    return t.UnknownRecord.is(given) && 'module' in given
      ? { ...given, module: this.urlOf(given.module) }
      : given;
  }

  async problem(given: unknown): Promise<unknown> {
    if (!t.UnknownRecord.is(given)) return given;
    const [reading, { file, testFile, ...rest }] = apart(given);
    if (file === undefined)
      throw new InputError('A problem must be the name of a generator, or an object with a "file".');
    const path = this.pathOf(file, 'file');
    const tables = await readTables(
      path,
      testFile === undefined ? undefined : this.pathOf(testFile, 'testFile'),
      reading,
    );
    return { name: basename(path).replace(/\..*/, ''), ...rest, ...tables };
  }
}
