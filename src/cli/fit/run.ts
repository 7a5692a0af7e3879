import { fitStream } from '../../algorithms/fit.js';
import { finish, printJson } from '../outcome.js';
import { outputFile } from '../output-file.js';
import { progressDisplay } from '../progress-display.js';
import { readTable } from '../read-table.js';
import type { Invocation } from '../search-command.js';
import { print } from '../terminal.js';
import { summary } from './summary.js';

const PROCESS_START = 0;

export async function run({ operands: [file], options, json, quiet, signal }: Invocation): Promise<void> {
  const { testFile, out, ...rest } = options as { testFile?: string; out?: string };
  const save = await outputFile(out, [file, testFile]);
  const table = await readTable(file);
  const testTable = typeof testFile === 'string' ? await readTable(testFile) : undefined;
  const search = fitStream(table, { ...rest, testTable, signal, startedAt: PROCESS_START });
  const result = await finish(search, quiet ? {} : await progressDisplay());
  if (json) printJson(result);
  else print(process.stdout, summary(result, file, out));
  await save(() => `${JSON.stringify(result.model)}\n`);
}
