import { tap } from 'rxjs';
import { fitStream } from '../../algorithms/fit.js';
import { fitOptions } from '../../algorithms/fit-options.js';
import type { Progress } from '../../algorithms/progress.js';
import { extended, type Moment } from '../../studio/history.js';
import { finish, printJson } from '../outcome.js';
import { progressDisplay } from '../progress-display.js';
import type { Invocation } from '../search-command.js';
import { print } from '../terminal.js';
import { assertTaken, prepared } from './prepared.js';
import { summary } from './summary.js';

export async function run(invocation: Invocation): Promise<void> {
  const { file, out, report, table, options, settings, save, saveReport } = await prepared(invocation);
  const { json, quiet } = invocation;
  assertTaken(options, fitOptions.props, 'needs --classify.');
  const search = fitStream(table, options);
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
    saveReport(() => reportFile([{ result, history }], settings));
  });
}
