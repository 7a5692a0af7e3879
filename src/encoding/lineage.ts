import { memoised } from '../math/memoised.js';
import type { Tree } from './tree.js';
import { type Vocabulary, variablesOf, vocabulary } from './vocabulary.js';

/** A function as a plain record: a short tree over the inputs and the values of up to two earlier records. */
export interface Lineage {
  readonly tree: Tree;
  readonly parents: readonly Lineage[];
}

/** The names under which a step's tree reads its parents. They follow the inputs in its vocabulary. */
export const PARENT_NAMES = ['\0root', '\0donor'];

export const stepVocabulary = memoised((words: Vocabulary) =>
  vocabulary([...variablesOf(words), ...PARENT_NAMES], words.functions),
);

export const inputVocabulary = (words: Vocabulary): Vocabulary =>
  vocabulary(variablesOf(words).slice(0, -PARENT_NAMES.length), words.functions);

export const inputCountOf = ({ vocabulary }: Tree): number =>
  vocabulary.variables.length - PARENT_NAMES.length;

/** The records and their ancestors, each once and after its parents, as far back as those that are known. */
export function ancestry(records: readonly Lineage[], isKnown = (_: Lineage) => false): Lineage[] {
  const order = new Set<Lineage>();
  const isOpen = (record: Lineage) => !order.has(record) && !isKnown(record);
  // A list stands in for recursion, since an ancestry is as deep as its run is long.
  for (const waiting = records.toReversed(); waiting.length > 0; ) {
    const record = waiting[waiting.length - 1];
    const parent = isOpen(record) ? record.parents.find(isOpen) : undefined;
    if (parent) waiting.push(parent);
    else if (isOpen(waiting.pop() as Lineage)) order.add(record);
  }
  return [...order];
}

/** Computes a value for each record from its parents', once, and forgets it after its last use. */
export function foldLineages<T>(records: readonly Lineage[], step: (tree: Tree, parents: T[]) => T): T[] {
  const order = ancestry(records);
  const lastChild = new Map(
    order.flatMap((record) => record.parents.map((parent) => [parent, record] as const)),
  );
  for (const record of records) lastChild.delete(record);
  const known = new Map<Lineage, T>();
  const resultOf = (record: Lineage) => known.get(record) as T;
  for (const record of order) {
    known.set(record, step(record.tree, record.parents.map(resultOf)));
    for (const parent of record.parents) if (lastChild.get(parent) === record) known.delete(parent);
  }
  return records.map(resultOf);
}
