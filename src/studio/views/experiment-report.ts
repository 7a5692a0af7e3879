import * as Plot from '@observablehq/plot';
import type { RunRow } from '../../tuning/runs/record.js';
import type { Cell } from '../../tuning/summary.js';
import { ACCENT, axis, chart, label } from './charts.js';
import { makerFor, sentences, table } from './elements.js';
import { pageOf } from './page.js';
import { SUMMARY_LEGEND, summaryRows } from './summary-table.js';

const MOST_FAILURES = 20;

/** For each problem, every run's test R² and each configuration's median. Anything below 0 is drawn at 0. */
export const experimentCharts = (
  document: Document,
  runs: readonly RunRow[],
  cells: readonly Cell[],
): (readonly [string, Element])[] =>
  Array.from(
    Map.groupBy(cells, ({ problem }) => problem),
    ([problem, own]) => {
      const names = own.map(({ configuration }) => configuration);
      const y = ({ configuration }: RunRow | Cell) => names.indexOf(configuration);
      const drawn = chart(document, 'Test R² of each run', {
        height: 70 + 28 * names.length,
        marginLeft: 18 + 7 * Math.max(...names.map((name) => label(name).length)),
        x: axis('test R²'),
        y: { type: 'band', label: null, tickFormat: (at: number) => label(names[at]), tickSize: 0 },
        marks: [
          Plot.dot(
            runs.filter((run) => run.problem === problem),
            { x: ({ testR2 }) => Math.max(testR2 ?? 0, 0), y, fill: ACCENT, fillOpacity: 0.4 },
          ),
          Plot.tickX(own, { x: ({ testR2 }) => Math.max(testR2.value, 0), y, strokeWidth: 2, inset: 3 }),
        ],
      });
      return [problem, drawn] as const;
    },
  );

export function experimentPage(
  document: Document,
  runs: readonly RunRow[],
  cells: readonly Cell[],
  styles: string,
): string {
  const make = makerFor(document);
  const [headings, ...rows] = summaryRows(cells);
  const columns = Object.fromEntries(
    headings.map((heading, at) => [heading, at < 2 ? 'words' : 'figure'] as const),
  );
  const figures = experimentCharts(document, runs, cells).map(([problem, drawn]) =>
    make('figure', {}, make('h3', {}, problem), drawn),
  );
  const failures = runs.flatMap(({ problem, configuration, seed, error }) =>
    error ? `${configuration} on ${problem}, seed ${seed}: ${error}` : [],
  );
  return pageOf(document, styles, 'experiment', `${runs.length} runs`, [
    [
      'Summary',
      make('p', { class: 'aside' }, SUMMARY_LEGEND),
      make('div', { class: 'wide' }, table(make, columns, rows)),
      sentences(make, failures.slice(0, MOST_FAILURES)),
    ],
    ['Every run', make('div', { class: 'charts' }, figures)],
  ]);
}
