import { parseHTML } from 'linkedom';
import { finalize, fromEvent, lastValueFrom, type Observable, takeUntil, tap, toArray } from 'rxjs';
import { csvLines } from '../../data/files/csv-lines.js';
import { brief } from '../../studio/views/figures.js';
import { anovaRows, tuningPage } from '../../studio/views/tuning-report.js';
import type { TuningOptions, TuningStep } from '../../tuning/spot/tune.js';
import { type TuningPlan, tuneAlgorithm } from '../../tuning/spot/tune-algorithm.js';
import { type FunctionPlan, tuneFunction } from '../../tuning/spot/tune-function.js';
import { aligned } from '../aligned.js';
import { clusterFor } from '../cluster/redis.js';
import { printJson } from '../outcome.js';
import type { Invocation } from '../search-command.js';
import { pageStyles } from '../studio/site.js';
import { print } from '../terminal.js';
import { PlanFile } from './plan-file.js';
import { progressBar } from './progress-bar.js';
import { ResultsFolder } from './results-folder.js';

async function tuningOf(
  file: PlanFile,
  { options: { out, threads, cluster }, quiet }: Invocation,
  errors: string[],
): Promise<[ResultsFolder, Observable<TuningStep>]> {
  const { module, problem, configuration } = file.content;
  const places = { threads: threads as number, cluster: await clusterFor(cluster, quiet) };
  if (module !== undefined) {
    const plan = { ...file.content, module: file.urlOf(module) };
    return [
      new ResultsFolder(out, file.inputs, 'step,seed'),
      tuneFunction(plan as FunctionPlan, places, (message) => errors.push(message)),
    ];
  }
  const plan = {
    ...file.content,
    problem: await file.problem(problem),
    configuration: file.configuration(configuration),
  };
  const folder = new ResultsFolder(out, file.inputs, 'step,seed');
  return [
    folder,
    tuneAlgorithm(plan as TuningPlan, {
      ...places,
      earlier: folder.earlier,
      onRun(record) {
        folder.save(record);
        if (record.error) errors.push(record.error);
      },
    }),
  ];
}

function tableOf({ runs, axes }: TuningStep): string {
  const cell = (value: unknown) =>
    typeof value === 'number' || typeof value === 'string' ? value : JSON.stringify(value);
  const rows = runs.map(({ step, seed, setting, value }) => [
    step,
    seed,
    ...axes.map(({ name }) => cell(setting[name])),
    value,
  ]);
  return csvLines([['step', 'seed', ...axes.map(({ name }) => name), 'value'], ...rows]);
}

export async function run(invocation: Invocation): Promise<void> {
  const {
    operands: [path],
    json,
    quiet,
    signal,
  } = invocation;
  const file = new PlanFile(path);
  const errors: string[] = [];
  const [folder, tuning] = await tuningOf(file, invocation, errors);
  const { surrogate = 'kriging', runs: budget = 100 } = file.content as TuningOptions;
  const [writeTable, writeReport] = ['runs.csv', 'report.html'].map((name) => folder.writer(name));
  const bar = progressBar(quiet);
  const steps = await lastValueFrom(
    tuning.pipe(
      takeUntil(fromEvent(signal, 'abort')),
      tap((latest) => {
        writeTable(tableOf(latest));
        bar.show(latest.runs.length, budget, latest.runs.filter(({ step }) => step === latest.step).length);
      }),
      finalize(bar.clear),
      toArray(),
    ),
  );
  const last = steps.at(-1);
  if (!last) return;
  const { setting, mean, repeats } = last.best;
  const failures = last.runs.filter(({ value }) => !Number.isFinite(value)).length;
  if (json) printJson({ best: { setting, mean, repeats }, runs: last.runs.length, failures });
  else
    print(process.stdout, [
      ...aligned(anovaRows(last), 1),
      '',
      ...(failures > 0
        ? [`${failures} of ${last.runs.length} runs gave no number, and count as the worst.`]
        : []),
      ...errors.slice(0, 1).map((message) => `The first failure: ${message}`),
      `The best setting has a mean of ${brief(mean)} over ${repeats} runs:`,
      JSON.stringify(setting),
    ]);
  writeReport(tuningPage(parseHTML('<html></html>').document, steps, surrogate, pageStyles()));
}
