import { type Content, makerFor } from './elements.js';

/** A card's title, and what stands under it. */
export type Card = readonly [title: string, ...content: Content[]];

/** One page that needs no other file and runs no script. `document` only makes its elements. */
export function pageOf(
  document: Document,
  styles: string,
  kind: string,
  aside: string,
  cards: readonly Card[],
): string {
  const make = makerFor(document);
  const body = make(
    'body',
    { class: 'report' },
    make(
      'header',
      {},
      make('h1', {}, 'cistron ', make('span', {}, kind)),
      make('p', { class: 'aside' }, aside),
    ),
    make(
      'main',
      {},
      cards.map(([title, ...content]) => make('section', { class: 'card' }, make('h2', {}, title), content)),
    ),
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; font-src data:">
<title>cistron ${kind}</title>
<style>${styles}</style>
</head>
${body.outerHTML}
</html>
`;
}
