import { tap } from 'rxjs';
import { fitStream } from '../../algorithms/fit.js';
import { type EachProgress, type EachResult, fitEachStream } from '../../algorithms/fit-each.js';
import { type FitOptions, fitOptions } from '../../algorithms/fit-options.js';
import type { Progress } from '../../algorithms/progress.js';
import type { FitResult } from '../../algorithms/result.js';
import { matching } from '../../data/frame.js';
import { extended, type Moment } from '../../studio/history.js';
import { asList } from '../../validation/flags.js';
import { finish, printJson } from '../outcome.js';
import { progressDisplay } from '../progress-display.js';
import type { Invocation } from '../search-command.js';
import { print } from '../terminal.js';
import { assertTaken, prepared } from './prepared.js';
import { nextSteps, summary } from './summary.js';

export async function run(invocation: Invocation): Promise<void> {
  const { file, out, report, table, options, settings, save, saveReport } = await prepared(invocation);
  const { json, quiet } = invocation;
  assertTaken(options, fitOptions.props, 'needs --classify.');
  const { target = '', ...shared } = options as FitOptions;
  const targets = matching(target, table.names) === undefined ? (asList(target) as string[]) : [target];
  const histories: (readonly Moment[])[] = [];
  const recording = <Item extends Omit<Progress, 'result'>>(placeOf: (item: Item) => number) =>
    tap((item: Item) => {
      if (report !== undefined) histories[placeOf(item)] = extended(histories[placeOf(item)] ?? [], item);
    });
  async function deliver(whole: { readonly model: object }, results: readonly FitResult[]): Promise<void> {
    if (json) printJson(whole);
    else print(process.stdout, [...results.flatMap(summary), ...nextSteps(file, out)]);
    save(() => `${JSON.stringify(whole.model)}\n`);
    if (report === undefined) return;
    const { reportFile } = await import('./report.js');
    saveReport(() =>
      reportFile(
        results.map((result, at) => ({ result, history: histories[at] })),
        settings,
      ),
    );
  }
  const display = quiet ? {} : await progressDisplay();
  if (targets.length < 2)
    return finish(
      fitStream(table, options).pipe(recording<Progress>(() => 0)),
      display,
      (result: FitResult) => deliver(result, [result]),
    );
  const placeOf = (progress: EachProgress) =>
    targets.findIndex((name) => table.nameOf(name) === progress.target);
  await finish(fitEachStream(table, targets, shared).pipe(recording(placeOf)), display, (whole: EachResult) =>
    deliver(whole, whole.results),
  );
}
