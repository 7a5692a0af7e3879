import katex from 'katex';
import type { ClassScore } from '../../model/class-score.js';
import type { Portrait } from '../../model/portrait.js';
import type { Score } from '../../model/score.js';
import type { Classification, Member } from '../account.js';
import type { Moment } from '../history.js';
import {
  agreementChart,
  curveChart,
  frontChart,
  historyChart,
  importanceChart,
  residualChart,
} from './charts.js';
import { type Content, makerFor, table } from './elements.js';
import { count, percent, shownR2, shownRmse, shownShare } from './figures.js';

/** The parts that the studio and the report share. */
export function sectionsFor(document: Document) {
  const make = makerFor(document);
  const figure = (title: string, chart: Element, caption?: Content) =>
    make('figure', {}, make('h3', {}, title), chart, caption && make('figcaption', {}, caption));

  function typeset(latex: string): HTMLElement {
    const element = make('div', { class: 'formula', tabindex: '0' });
    // KaTeX escapes all text, and without `trust` it makes no link and takes no attribute.
    element.innerHTML = katex.renderToString(`\\displaystyle ${latex}`, {
      strict: 'ignore',
      throwOnError: false,
    });
    return element;
  }

  const statistic = (name: string, value: string) =>
    make('div', {}, make('dt', {}, name), make('dd', {}, value));
  const scored = (part: string, score: Score) => [
    statistic(`${part} R²`, shownR2(score)),
    statistic(`${part} RMSE`, shownRmse(score)),
    statistic(`${part} rows`, count(score.rows)),
  ];

  return {
    headline: ({
      latex,
      size,
      train,
      test,
    }: Pick<Portrait, 'latex' | 'size' | 'train' | 'test'>): Content => [
      typeset(latex),
      make(
        'dl',
        { class: 'statistics' },
        statistic('size', `${size}`),
        scored('train', train),
        test && scored('test', test),
      ),
    ],

    classification({ classes, train, test }: Classification): Content {
      const rated = (part: string, { accuracy, auc }: ClassScore) => [
        statistic(`${part} accuracy`, percent(accuracy)),
        statistic(`${part} AUC`, shownShare(auc)),
      ];
      const columns = Object.fromEntries(classes.map((label) => [`predicted ${label}`, 'figure' as const]));
      const rows = (test ?? train).confusion.map((counts, at) => [`${classes[at]}`, ...counts.map(count)]);
      return [
        make('dl', { class: 'statistics' }, rated('train', train), test && rated('test', test)),
        table(make, { [`${test ? 'test' : 'training'} rows of`]: 'words', ...columns }, rows),
      ];
    },

    searchCharts: (front: readonly Member[], history: readonly Moment[], chosen?: string): HTMLElement =>
      make(
        'div',
        { class: 'charts' },
        figure('Error against size', frontChart(document, front, chosen)),
        history.length > 0 && figure('Progress', historyChart(document, history)),
      ),

    /** `show` gives the cell for a formula. */
    frontTable: (front: readonly Member[], show: (member: Member) => Content): HTMLElement =>
      table(
        make,
        { size: 'figure', 'train R²': 'figure', formula: 'words' },
        front.map((member) => [`${member.size}`, shownR2(member.train), show(member)]),
      ),

    diagnostics({ points, importance, curves, target, train, test }: Portrait): Content {
      const rows = train.rows + (test?.rows ?? 0);
      const key = (part: string) => make('span', { class: `key ${part}` }, part);
      const legend = [
        key('train'),
        test && key('test'),
        points.length < rows && `${count(points.length)} of ${count(rows)} rows`,
      ];
      const hasBands = curves.some((curve) => curve.points[0].lower !== undefined);
      return [
        make(
          'div',
          { class: 'charts' },
          figure('Predicted against observed', agreementChart(document, points), legend),
          figure('Residuals', residualChart(document, points)),
        ),
        curves.length > 0 && [
          make('h3', {}, 'What each input does'),
          make(
            'p',
            { class: 'aside' },
            'The other inputs stay at their medians.',
            hasBands && ' The band should hold 95% of new measurements.',
          ),
          make(
            'div',
            { class: 'charts' },
            make('figure', {}, importanceChart(document, importance)),
            curves.map((curve) => make('figure', {}, curveChart(document, curve, target))),
          ),
        ],
      ];
    },
  };
}
