import { files } from '#files';
import { FieldError } from '../../validation/field-error.js';
import { clusterFor } from '../cluster/redis.js';
import { guessesFrom } from '../guesses.js';
import { outputFiles } from '../outputs.js';
import { apart, readTables } from '../read-table.js';
import type { Invocation } from '../search-command.js';

const PROCESS_START = 0;

type Paths = Partial<Record<'testFile' | 'out' | 'report' | 'grammar' | 'checkpointFile' | 'resume', string>>;

/** Refuses a flag that the search has no field for. */
export function assertTaken(options: object, fields: object, otherwise: string): void {
  const ignored = Object.keys(options).find((name) => !Object.hasOwn(fields, name));
  if (ignored) throw new FieldError('the options', ignored, otherwise);
}

/** Checks the outputs of `fit` and then reads its inputs. `options` are for the library, and `settings` for a report. */
export async function prepared({
  operands: [file],
  options: { cluster: redis, ...flags },
  quiet,
  signal,
}: Invocation) {
  const cluster = await clusterFor(redis, quiet);
  const given = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined));
  const [reading, { testFile, out, report, grammar, ...rest }] = apart(given as Paths);
  const [save, saveReport] = outputFiles([out, report], [file, testFile, grammar], rest);
  const rules = grammar !== undefined && { grammar: files.read(grammar) };
  const { table, testTable } = await readTables(file, testFile, { ...reading, signal });
  const { params } = rest as { params?: string[] };
  const options = {
    ...rest,
    ...rules,
    ...(params && { params: guessesFrom(params) }),
    ...(cluster && { cluster }),
    testTable,
    signal,
    startedAt: PROCESS_START,
  };
  return { file, out, report, table, options, settings: { ...reading, ...rest, grammar }, save, saveReport };
}
