import { tap } from 'rxjs';
import { fitStream } from '../../algorithms/fit.js';
import type { Progress } from '../../algorithms/progress.js';
import { extended, type Moment } from '../../studio/history.js';
import { finish, printJson } from '../outcome.js';
import { outputFiles } from '../outputs.js';
import { progressDisplay } from '../progress-display.js';
import { apart, readTables } from '../read-table.js';
import type { Invocation } from '../search-command.js';
import { print } from '../terminal.js';
import { summary } from './summary.js';

const PROCESS_START = 0;

type Paths = { testFile?: string; out?: string; report?: string; checkpointFile?: string; resume?: string };

export async function run({ operands: [file], options, json, quiet, signal }: Invocation): Promise<void> {
  const [reading, { testFile, out, report, ...rest }] = apart(options as Paths);
  const [save, saveReport] = outputFiles([out, report], [file, testFile], rest);
  const { table, testTable } = await readTables(file, testFile, { ...reading, signal });
  const search = fitStream(table, { ...rest, testTable, signal, startedAt: PROCESS_START });
  let history: readonly Moment[] = [];
  const recording = tap((progress: Progress) => {
    if (report !== undefined) history = extended(history, progress);
  });
  await finish(search.pipe(recording), quiet ? {} : await progressDisplay(), async (result) => {
    if (json) printJson(result);
    else print(process.stdout, summary(result, file, out));
    save(() => `${JSON.stringify(result.model)}\n`);
    if (report === undefined) return;
    const { reportFile } = await import('./report.js');
    saveReport(() => reportFile(result, history, { ...reading, ...rest }));
  });
}
