import type { Account } from '../account.js';
import { type Content, makerFor, sentences, table } from './elements.js';
import { brief } from './figures.js';
import { sectionsFor } from './sections.js';

/** One page that needs no other file and runs no script. `document` only makes its elements. */
export function reportPage(document: Document, accounts: readonly Account[], styles: string): string {
  const { classification, ending, read, columns, settings, command } = accounts[accounts.length - 1];
  const [make, sections] = [makerFor(document), sectionsFor(document)];
  const card = (title: string, ...content: Content[]) =>
    make('section', { class: 'card' }, make('h2', {}, title), content);
  const code = (text: string) => make('pre', {}, text);
  const cardsOf = ({ portrait, front, history, notes }: Account) => [
    card('Formula', sections.headline(portrait), code(portrait.formula), sentences(make, notes)),
    card('How well it fits', sections.diagnostics(portrait)),
    card(
      'The search',
      sections.searchCharts(front, history, portrait.formula),
      sections.frontTable(front, ({ formula }) =>
        make('code', formula === portrait.formula ? { class: 'chosen' } : {}, formula),
      ),
    ),
  ];
  const body = make(
    'body',
    { class: 'report' },
    make(
      'header',
      {},
      make('h1', {}, 'cistron ', make('span', {}, 'report')),
      make('p', { class: 'aside' }, ending),
    ),
    make(
      'main',
      {},
      classification && card('Classes', sections.classification(classification)),
      accounts.map(cardsOf),
      card(
        'Data',
        make('p', {}, read),
        table(
          make,
          { 'training column': 'words', least: 'figure', mean: 'figure', greatest: 'figure' },
          columns.map(({ name, min, mean, max }) => [name, ...[min, mean, max].map(brief)]),
        ),
      ),
      card('Settings', table(make, { setting: 'words', value: 'words' }, settings), code(command)),
    ),
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; font-src data:">
<title>cistron report</title>
<style>${styles}</style>
</head>
${body.outerHTML}
</html>
`;
}
