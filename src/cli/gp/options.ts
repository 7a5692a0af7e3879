import * as t from 'io-ts';
import { OBJECTIVES, REINSERTERS } from '../../algorithms/gp.js';
import type { RowRange } from '../../data/row-range.js';
import { splitOptions } from '../../data/split.js';
import { primitivesNamed } from '../../encoding/primitives.js';
import { limitFields } from '../../operators/tree-space.js';
import { runFields, sizeFields } from '../../streams/run-options.js';
import { fraction, names, oneOf, text, trueOrFalse, wholeNumber } from '../../validation/codecs.js';
import { InputError } from '../../validation/input-error.js';

const keyOf = <Name extends string>(table: Record<Name, unknown>) => oneOf(Object.keys(table) as Name[]);

const tournamentSize = new t.Type<number | undefined>(
  'tournament or tournament:<size>',
  (value): value is number => sizeFields.populationSize.is(value),
  (value, context) => {
    const match = /^tournament(?::(\d+))?$/.exec(String(value));
    if (!match) return t.failure(value, context);
    if (match[1] === undefined) return t.success(undefined);
    return sizeFields.populationSize.is(+match[1]) ? t.success(+match[1]) : t.failure(value, context);
  },
  t.identity,
);

const { inputs, train, test } = splitOptions.props;
const { seed, generations, evaluations, timeLimit, threads } = runFields;

export const gpOptions = t.partial({
  ...{ dataset: text, target: text, inputs, train, test },
  ...{ seed, generations, evaluations, timeLimit, threads },
  ...limitFields,
  ...sizeFields,
  objective: keyOf(OBJECTIVES),
  linearScaling: trueOrFalse,
  iterations: wholeNumber(0),
  crossoverProbability: fraction,
  crossoverInternalProbability: fraction,
  mutationProbability: fraction,
  femaleTournament: tournamentSize,
  maleTournament: tournamentSize,
  reinserter: keyOf(REINSERTERS),
  elitism: wholeNumber(0),
  enableSymbols: names,
  disableSymbols: names,
});

const LEAVES = ['constant', 'variable'];

/** Arithmetic and the enabled functions, less the disabled ones. */
export function symbolsFrom(enabled: readonly string[] = [], disabled: readonly string[] = []): string[] {
  const leaf = disabled.find((name) => LEAVES.includes(name));
  if (leaf) throw new InputError(`--disable-symbols takes only functions, and "${leaf}" is a leaf.`);
  const removed = primitivesNamed(disabled);
  return primitivesNamed(['add', 'sub', 'mul', 'div', ...enabled.filter((name) => !LEAVES.includes(name))])
    .filter((primitive) => !removed.includes(primitive))
    .map(({ name }) => name);
}

/** Operon's rule: train on the first two thirds, and test on the rows before those, or else after. */
export function rangesFrom(
  rows: number,
  train: RowRange = [0, Math.max(1, Math.floor((2 * rows) / 3))],
  test?: RowRange,
): { train: RowRange; test?: RowRange } {
  const [start, end] = train;
  const rest: RowRange = start > 0 ? [0, start] : [end, rows];
  return { train, test: test ?? (rest[0] < rest[1] ? rest : undefined) };
}
