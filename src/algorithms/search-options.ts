import type * as t from 'io-ts';
import { limitFields, type TreeOptions } from '../operators/tree-space.js';
import { sizeFields } from '../streams/run-options.js';
import { names, text } from '../validation/codecs.js';

/** What most named algorithms take. */
export const searchFields = {
  ...limitFields,
  populationSize: sizeFields.populationSize,
  symbols: names,
  loss: text,
};

export type SearchOptions = t.TypeOfPartialProps<typeof searchFields>;

/** The options of a space, with an algorithm's own defaults for those that are not given. */
export const treeOptions = (
  { symbols, maxLength, maxDepth, loss }: SearchOptions,
  defaults: TreeOptions = {},
): TreeOptions => ({
  ...defaults,
  ...Object.fromEntries(
    Object.entries({ functions: symbols, maxLength, maxDepth, loss }).filter(
      ([, value]) => value !== undefined,
    ),
  ),
});
