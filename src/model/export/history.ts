import { type Vocabulary, variablesOf, vocabulary } from '../../encoding/vocabulary.js';
import { stringLiteral } from './literals.js';

const MILLISECONDS = { d: 86_400_000, h: 3_600_000, min: 60_000, s: 1000 };

/** An export sees one row, so a lag is an input like any other. Those in use come last. */
export function withLagsAsColumns(words: Vocabulary, used: readonly string[]) {
  const all = variablesOf(words);
  const lags = all.filter(({ name, source }) => source?.kind === 'lag' && used.includes(name));
  return vocabulary(
    [...all.filter(({ source }) => source?.kind !== 'lag'), ...lags.map(({ name }) => name)],
    words.functions,
  );
}

/** A sentence for each earlier value that these variables stand for. */
export const historyNeeded = ({ sources }: Vocabulary, used: readonly string[]): string[] =>
  used.flatMap((name) => {
    const source = sources.get(name);
    if (source?.kind !== 'lag') return [];
    const { time, step, group, isDated } = source.clock;
    const [unit, length] = Object.entries(MILLISECONDS).find(([, each]) => step % each === 0) ?? ['ms', 1];
    const span = isDated ? `${step / length} ${unit}` : step;
    const within = group === undefined ? '' : ` in the same ${stringLiteral(group)}`;
    return `${stringLiteral(name)} is ${stringLiteral(source.column)} ${source.steps} rows earlier${within}, at ${span} of ${stringLiteral(time)} a row.`;
  });
