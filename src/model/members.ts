import { format } from '../encoding/format.js';
import { parse } from '../encoding/parse.js';
import type { Tree } from '../encoding/tree.js';
import { type Vocabulary, variablesOf, vocabulary } from '../encoding/vocabulary.js';
import type { Model } from './model.js';
import { inputsOf } from './score.js';

/** The formulas of several models, which may come from different runs, over one vocabulary. */
export interface Together {
  readonly vocabulary: Vocabulary;
  readonly trees: readonly Tree[];
  /** The variables that any of them reads. */
  readonly used: readonly string[];
}

const onceEach = <T extends { readonly name: string }>(all: readonly T[]) => [
  ...new Map(all.map((one) => [one.name, one])).values(),
];

export function together(models: readonly Model[]): Together {
  const all = [...new Set(models.map(({ tree }) => tree.vocabulary))];
  const words = vocabulary(
    onceEach(all.flatMap(variablesOf)),
    onceEach(all.flatMap(({ functions }) => functions)),
  );
  const trees = models.map(({ tree }) => parse(format(tree), words));
  const read = new Set(trees.flatMap(inputsOf));
  return { vocabulary: words, trees, used: words.variables.filter((name) => read.has(name)) };
}
