import { SURROGATES } from '../../tuning/spot/surrogate.js';
import { observationsOf, type TuningStep } from '../../tuning/spot/tune.js';
import { anova, stepwise } from '../../tuning/statistics/linear-model.js';
import { makerFor, table } from './elements.js';
import { brief } from './figures.js';
import { pageOf } from './page.js';
import {
  contourChart,
  pathChart,
  placeOn,
  type Slice,
  sensitivityChart,
  shownValue,
  surfaceChart,
} from './tuning-charts.js';

const MOST_PAIRS = 6;

/** The headings, and a row for each term that stepwise selection keeps. */
export function anovaRows(last: TuningStep): string[][] {
  const data = observationsOf(last);
  const rows = anova(data, stepwise(data).terms).map(({ term, degrees, sumOfSquares, f, p }) => [
    ...[term, `${degrees}`],
    ...[sumOfSquares, sumOfSquares / degrees, f, p].map((value) => (value === undefined ? '' : brief(value))),
  ]);
  return [['term', 'df', 'sum of squares', 'mean square', 'F', 'p'], ...rows];
}

export function tuningPage(
  document: Document,
  steps: readonly TuningStep[],
  surrogate: keyof typeof SURROGATES,
  styles: string,
): string {
  const make = makerFor(document);
  const last = steps[steps.length - 1];
  const { axes, best, runs } = last;
  const { predict } = SURROGATES[surrogate](observationsOf(last), 0);
  const sliceOf =
    (...moved: number[]): Slice =>
    (...places) =>
      predict(
        best.point.map((coordinate, at) =>
          moved.includes(at)
            ? axes[at].snapped(Math.min(Math.max(places[moved.indexOf(at)], 0), 1))
            : coordinate,
        ),
      );
  const effectOf = (at: number) => {
    const values = [0, 0.25, 0.5, 0.75, 1].map((place) => sliceOf(at)(place));
    return Math.max(...values) - Math.min(...values);
  };
  const strongest = [...axes.keys()].sort((a, b) => effectOf(b) - effectOf(a));
  const pairs = strongest
    .flatMap((one, rank) => strongest.slice(0, rank).map((other) => [other, one]))
    .slice(0, MOST_PAIRS);
  const charts = (...all: Element[]) =>
    make(
      'div',
      { class: 'charts' },
      all.map((drawn) => make('figure', {}, drawn)),
    );
  const aside = (text: string) => make('p', { class: 'aside' }, text);
  const wide = ([headings, ...rows]: string[][]) =>
    make(
      'div',
      { class: 'wide' },
      table(
        make,
        Object.fromEntries(headings.map((heading, at) => [heading, at ? 'figure' : 'words'] as const)),
        rows,
      ),
    );
  const changes = steps.filter((step, at) => `${step.best.point}` !== `${steps[at - 1]?.best.point}`);
  const described = ({ best: { setting } }: TuningStep) =>
    Object.entries(setting)
      .map(([name, value]) => `${name} ${shownValue(value)}`)
      .join(', ');
  const surfaces = pairs.flatMap((pair) => {
    const own = pair.map((at) => axes[at]);
    const tried = runs.map(({ point }) => pair.map((at) => placeOn(axes[at], point[at])));
    return [
      contourChart(document, own, sliceOf(...pair), tried),
      surfaceChart(document, own, sliceOf(...pair)),
    ];
  });
  return pageOf(document, styles, 'tuning', `${runs.length} runs in ${steps.length} steps`, [
    [
      'The best setting',
      make('pre', {}, JSON.stringify(best.setting, null, 2)),
      aside(
        `Its mean over ${best.repeats} runs is ${brief(best.mean)}. It was picked for that, so expect somewhat more on new seeds.`,
      ),
    ],
    [
      'The search path',
      charts(pathChart(document, steps)),
      wide([
        ['best setting', 'from step', 'mean then'],
        ...changes.map((step) => [described(step), `${step.step}`, brief(step.best.mean)]),
      ]),
    ],
    [
      'Sensitivity',
      aside(
        `What the ${surrogate} surrogate predicts, with the other parameters at the best setting. In the contours, darker is lower.`,
      ),
      charts(
        ...strongest.map((at) =>
          sensitivityChart(document, axes[at], sliceOf(at), placeOn(axes[at], best.point[at])),
        ),
      ),
      charts(...surfaces),
    ],
    [
      'Analysis of variance',
      aside('The terms were selected on these runs, which makes their p-values too small.'),
      wide(anovaRows(last)),
    ],
  ]);
}
