import { latexText } from '../../model/export/latex.js';
import type { Estimate } from '../../tuning/statistics/intervals.js';
import type { Cell } from '../../tuning/summary.js';
import { brief, count } from './figures.js';

export const SUMMARY_LEGEND =
  'Medians, with 95% intervals. Each configuration is tested against the first on test R², and p is corrected by Holm. A12 is the chance that its run is the better.';

const figure = (value: number) => (Number.isNaN(value) ? '' : brief(value).replace('Infinity', 'inf'));
const bounded = ({ value, low, high }: Estimate, show: (value: number) => string) =>
  `${show(value)} [${show(low)}, ${show(high)}]`;

/** The headings, and a row of text for each cell. The first two columns hold words. */
export const summaryRows = (cells: readonly Cell[]): string[][] => [
  ['problem', 'configuration', 'runs', 'test R²', 'success %', 'size', 'evaluations', 'seconds', 'p', 'A12'],
  ...cells.map(
    ({ problem, configuration, runs, failures, testR2, success, size, evaluations, seconds, comparison }) => [
      ...[problem, configuration, failures > 0 ? `${runs} (${failures} failed)` : `${runs}`],
      ...[bounded(testR2, figure), bounded(success, (share) => (100 * share).toFixed(0))],
      ...[figure(size), evaluations >= 0 ? count(Math.round(evaluations)) : '', figure(seconds)],
      ...[comparison?.p.toPrecision(2) ?? '', comparison?.a12.toFixed(2) ?? ''],
    ],
  ),
];

/** For the package booktabs. */
export function summaryLatex(cells: readonly Cell[]): string {
  // The braces keep a leading bracket from being read as an option.
  const [headings, ...rows] = summaryRows(cells).map(
    (row) => `${row.map((text) => `{${latexText(text).replaceAll('²', '$^2$')}}`).join(' & ')} \\\\`,
  );
  return [
    '\\begin{tabular}{llrrrrrrrr}',
    '\\toprule',
    headings,
    '\\midrule',
    ...rows,
    '\\bottomrule',
    '\\end{tabular}',
    '',
  ].join('\n');
}
