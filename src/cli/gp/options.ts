import * as t from 'io-ts';
import { GP_DEFAULTS, gpOptions, LEAVES } from '../../algorithms/operon/options.js';
import type { RowRange } from '../../data/row-range.js';
import { splitOptions } from '../../data/split.js';
import { primitivesNamed } from '../../encoding/primitives.js';
import { runFields } from '../../streams/run-options.js';
import { names, oneOf, text, trueOrFalse, wholeNumber } from '../../validation/codecs.js';

const { inputs, train, test, shuffle } = splitOptions.props;
const { seed, generations, evaluations, timeLimit, threads, checkpointFile, resume } = runFields;

export const commandOptions = t.partial({
  ...gpOptions.props,
  ...{ dataset: text, target: text, inputs, train, test, shuffle, standardize: trueOrFalse },
  ...{ seed, generations, evaluations, timeLimit, threads, checkpointFile, resume },
  checkpointInterval: wholeNumber(0),
  enableSymbols: names,
  disableSymbols: names,
  showPrimitives: trueOrFalse,
  paretoFront: text,
  modelSelection: oneOf(['obj0', 'mdl', 'bic', 'aic']),
});

/** The default symbols and the enabled ones, less the disabled ones. */
export function symbolsFrom(enabled: readonly string[] = [], disabled: readonly string[] = []): string[] {
  primitivesNamed([...enabled, ...disabled].filter((name) => !LEAVES.includes(name) && !name.includes('=')));
  return [...new Set([...GP_DEFAULTS.symbols, ...enabled])].filter((name) => !disabled.includes(name));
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
