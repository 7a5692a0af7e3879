export type Content = Node | string | undefined | false | readonly Content[];

/** Makes an element. Strings become text, so nothing that a user wrote is ever read as markup. */
export type Maker = (
  tag: string,
  attributes?: Readonly<Record<string, string>>,
  ...content: Content[]
) => HTMLElement;

export const nodesOf = (content: Content): (Node | string)[] =>
  Array.isArray(content) ? content.flatMap(nodesOf) : content ? [content as Node | string] : [];

export const makerFor =
  (document: Document): Maker =>
  (tag, attributes = {}, ...content) => {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...nodesOf(content));
    return element;
  };

/** `columns` gives each heading, and whether figures or words stand under it. */
export function table(
  make: Maker,
  columns: Readonly<Record<string, 'figure' | 'words'>>,
  rows: readonly (readonly Content[])[],
): HTMLElement {
  const headings = Object.keys(columns);
  const kindOf = (at: number) => ({ class: columns[headings[at]] });
  return make(
    'table',
    {},
    make(
      'thead',
      {},
      make(
        'tr',
        {},
        headings.map((heading, at) => make('th', { ...kindOf(at), scope: 'col' }, heading)),
      ),
    ),
    make(
      'tbody',
      {},
      rows.map((cells) =>
        make(
          'tr',
          {},
          cells.map((cell, at) => make('td', kindOf(at), cell)),
        ),
      ),
    ),
  );
}

export const sentences = (make: Maker, notes: readonly string[]): HTMLElement | false =>
  notes.length > 0 &&
  make(
    'ul',
    { class: 'notes' },
    notes.map((note) => make('li', {}, note)),
  );
