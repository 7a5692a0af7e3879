import type { Account } from '../account.js';
import { makerFor, sentences, table } from './elements.js';
import { brief } from './figures.js';
import { type Card, pageOf } from './page.js';
import { sectionsFor } from './sections.js';

/** The report of a fit. A classifier has an account for each of its formulas. */
export function reportPage(document: Document, accounts: readonly Account[], styles: string): string {
  const { classification, ending, read, columns, settings, command } = accounts[accounts.length - 1];
  const [make, sections] = [makerFor(document), sectionsFor(document)];
  const code = (text: string) => make('pre', {}, text);
  const cardsOf = ({ portrait, front, history, notes }: Account): Card[] => [
    ['Formula', sections.headline(portrait), code(portrait.formula), sentences(make, notes)],
    ['How well it fits', sections.diagnostics(portrait)],
    [
      'The search',
      sections.searchCharts(front, history, portrait.formula),
      sections.frontTable(front, ({ formula }) =>
        make('code', formula === portrait.formula ? { class: 'chosen' } : {}, formula),
      ),
    ],
  ];
  const ranges = table(
    make,
    { 'training column': 'words', least: 'figure', mean: 'figure', greatest: 'figure' },
    columns.map(({ name, min, mean, max }) => [name, ...[min, mean, max].map(brief)]),
  );
  return pageOf(document, styles, 'report', ending, [
    ...(classification ? [['Classes', sections.classification(classification)] as const] : []),
    ...accounts.flatMap(cardsOf),
    ['Data', make('p', {}, read), ranges],
    ['Settings', table(make, { setting: 'words', value: 'words' }, settings), code(command)],
  ]);
}
