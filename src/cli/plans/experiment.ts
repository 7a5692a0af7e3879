import { parseHTML } from 'linkedom';
import { finalize, fromEvent, lastValueFrom, takeUntil, tap, throttleTime } from 'rxjs';
import { csvLines } from '../../data/files/csv-lines.js';
import { experimentCharts, experimentPage } from '../../studio/views/experiment-report.js';
import { SUMMARY_LEGEND, summaryLatex, summaryRows } from '../../studio/views/summary-table.js';
import { type ExperimentPlan, experiment } from '../../tuning/experiment.js';
import { outsideRuns } from '../../tuning/outside-runs.js';
import type { RunRow } from '../../tuning/runs/record.js';
import { RUN_COLUMNS, summarise } from '../../tuning/summary.js';
import { names } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { aligned } from '../aligned.js';
import { clusterFor } from '../cluster/redis.js';
import { printJson } from '../outcome.js';
import { readTableAt } from '../read-table.js';
import type { Invocation } from '../search-command.js';
import { pageStyles } from '../studio/site.js';
import { print } from '../terminal.js';
import { PlanFile } from './plan-file.js';
import { progressBar } from './progress-bar.js';
import { ResultsFolder } from './results-folder.js';

const MILLISECONDS_BETWEEN_TABLES = 2000;

async function planIn(file: PlanFile) {
  const { others = [], problems, configurations, ...rest } = file.content;
  const plan = {
    ...rest,
    problems: Array.isArray(problems)
      ? await Array.fromAsync(problems, (each) => file.problem(each))
      : problems,
    configurations: Array.isArray(configurations)
      ? configurations.map((each) => file.configuration(each))
      : configurations,
  };
  const tables = await Array.fromAsync(
    decode(names, others, `the plan's "others"`),
    async (path) =>
      await readTableAt(file.pathOf(path, 'others'), { verbatim: ['problem', 'configuration'] }),
  );
  return { plan: plan as ExperimentPlan, joined: outsideRuns(tables, plan as ExperimentPlan) };
}

function writeReports(
  folder: ResultsFolder,
  runs: readonly RunRow[],
  cells: ReturnType<typeof summarise>,
): void {
  const { document } = parseHTML('<html></html>');
  folder.removeCharts();
  folder.writer('summary.tex')(summaryLatex(cells));
  folder.writer('report.html')(experimentPage(document, runs, cells, pageStyles()));
  for (const [at, [problem, chart]] of experimentCharts(document, runs, cells).entries()) {
    chart.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
    chart.setAttribute('style', 'background: white');
    folder.writer(`charts/${at + 1}-${problem.replace(/\W+/g, '-').slice(0, 60)}.svg`)(
      chart.outerHTML.replaceAll('var(--accent)', '#0f62c9'),
    );
  }
}

export async function run({
  operands: [path],
  options: { out, threads, cluster },
  json,
  quiet,
  signal,
}: Invocation): Promise<void> {
  const file = new PlanFile(path);
  const { plan, joined } = await planIn(file);
  const folder = new ResultsFolder(out, file.inputs, 'problem,configuration,seed,testR2,trainR2');
  const { earlier } = folder;
  const done: RunRow[] = [];
  let left = 0;
  const all = () => [...done.filter(Boolean), ...joined];
  const writeTable = () =>
    folder.writer('runs.csv')(
      csvLines([[...RUN_COLUMNS], ...all().map((row) => RUN_COLUMNS.map((name) => row[name] ?? ''))]),
    );
  const bar = progressBar(quiet);
  await lastValueFrom(
    experiment(plan, { threads: threads as number, earlier, cluster: await clusterFor(cluster, quiet) }).pipe(
      takeUntil(fromEvent(signal, 'abort')),
      tap(({ run: record, index, finished, total }) => {
        folder.save(record);
        done[index] = record;
        left = total - finished;
        bar.show(finished, total, Number(!earlier.includes(record)));
      }),
      throttleTime(MILLISECONDS_BETWEEN_TABLES),
      tap(writeTable),
      finalize(bar.clear),
    ),
    { defaultValue: undefined },
  );
  if (done.length === 0) return;
  const cells = summarise(all(), plan);
  const text = [
    ...aligned(summaryRows(cells), 2),
    '',
    SUMMARY_LEGEND,
    ...(left > 0 ? [`Interrupted with ${left} runs to go. The same command goes on.`] : []),
  ];
  const failed = all().find(({ error }) => error);
  if (!quiet) print(process.stderr, folder.notesOn(done));
  if (json) printJson({ summary: cells, runsLeft: left });
  else print(process.stdout, [...text, ...(failed ? [`The first failure: ${failed.error}`] : [])]);
  writeTable();
  folder.writer('summary.txt')(`${text.join('\n')}\n`);
  writeReports(folder, all(), cells);
  const broken = cells.find(({ runs, failures }) => failures === runs);
  if (left === 0 && broken)
    throw new InputError(`Every run of "${broken.configuration}" on ${broken.problem} failed.`);
}
