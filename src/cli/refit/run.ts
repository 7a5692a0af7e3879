import { refit } from '../../algorithms/refit.js';
import { InputError } from '../../validation/input-error.js';
import { guessesFrom } from '../guesses.js';
import { printJson } from '../outcome.js';
import { outputFiles } from '../outputs.js';
import { apart, readTables } from '../read-table.js';
import type { Invocation } from '../search-command.js';
import { print } from '../terminal.js';
import { summary } from './summary.js';

type Texts = { formula?: string; params?: string[]; testFile?: string; out?: string };

export async function run({ operands: [file], options, json, signal }: Invocation): Promise<void> {
  const [reading, { formula, params = [], testFile, out, ...rest }] = apart(options as Texts);
  if (formula === undefined) throw new InputError('Give the formula to fit, as in --formula "a * x + b".');
  const [save] = outputFiles([out], [file, testFile]);
  const { table, testTable } = await readTables(file, testFile, { ...reading, signal });
  const result = await refit(table, { ...rest, formula, params: guessesFrom(params), testTable, signal });
  if (json) printJson(result);
  else print(process.stdout, summary(result));
  save(() => `${JSON.stringify(result.model)}\n`);
}
