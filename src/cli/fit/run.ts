import { fitStream } from '../../algorithms/fit.js';
import { finish, printJson } from '../outcome.js';
import { outputFiles } from '../outputs.js';
import { progressDisplay } from '../progress-display.js';
import { apart, readTables } from '../read-table.js';
import type { Invocation } from '../search-command.js';
import { print } from '../terminal.js';
import { summary } from './summary.js';

const PROCESS_START = 0;

type Paths = { testFile?: string; out?: string; checkpointFile?: string; resume?: string };

export async function run({ operands: [file], options, json, quiet, signal }: Invocation): Promise<void> {
  const [reading, { testFile, out, ...rest }] = apart(options as Paths);
  const [save] = outputFiles([out], [file, testFile], rest);
  const { table, testTable } = await readTables(file, testFile, { ...reading, signal });
  const search = fitStream(table, { ...rest, testTable, signal, startedAt: PROCESS_START });
  await finish(search, quiet ? {} : await progressDisplay(), (result) => {
    if (json) printJson(result);
    else print(process.stdout, summary(result, file, out));
    save(() => `${JSON.stringify(result.model)}\n`);
  });
}
