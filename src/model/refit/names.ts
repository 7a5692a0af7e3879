import { distance } from 'fastest-levenshtein';
import type { Frame } from '../../data/frame.js';
import { withoutLag } from '../../data/lags.js';
import { indicatorNamed } from '../../data/roles.js';
import { type Token, tokens } from '../../encoding/tokens.js';
import { didYouMean, InputError } from '../../validation/input-error.js';

const SHORTEST_WORD = 3;
const LETTERS_PER_SLIP = 4;

const numbered = (name: string): string => name.replace(/\d+$/, '0');

/** Short names are all near each other, so only their case or their number can be a slip. */
function isSlipFor(name: string, column: string): boolean {
  const [typed, meant] = [name.toLowerCase(), column.toLowerCase()];
  if (numbered(typed) === numbered(meant)) return true;
  const longer = Math.max(typed.length, meant.length);
  const isNear = distance(typed, meant) <= Math.ceil(longer / LETTERS_PER_SLIP);
  const isScrambled = `${[...typed].sort()}` === `${[...meant].sort()}`;
  return typed.length >= SHORTEST_WORD && (isNear || isScrambled || meant.startsWith(typed));
}

function* variablesIn(formula: string): Generator<Token & { readonly isBase: boolean }> {
  const stream = tokens(formula);
  for (let token = stream.next().value; token.kind !== 'end'; ) {
    const next = stream.next().value;
    const mark = next.kind === 'mark' && next.text;
    if (token.kind === 'quoted' || (token.kind === 'word' && token.text !== 'pi' && mark !== '('))
      yield { ...token, isBase: mark === '^' };
    token = next;
  }
}

/** Sorts a formula's names into columns and parameters. One that looks like a mistake must be `declared`. */
export function namesIn(
  formula: string,
  frame: Frame,
  declared: readonly string[],
): { columns: string[]; parameters: string[] } {
  const variables = [...variablesIn(formula)];
  const names = [...new Set(variables.map(({ text }) => text))];
  const columns = names.filter(
    (name) =>
      frame.names.includes(name) || frame.names.includes(withoutLag(name)) || indicatorNamed(frame, name),
  );
  const parameters = names.filter((name) => !columns.includes(name));
  for (const name of declared) {
    if (frame.names.includes(name))
      throw new InputError(`"${name}" is a column of ${frame.source}. Give the parameter another name.`);
    if (!parameters.includes(name))
      throw new InputError(`The formula has no parameter "${name}".${didYouMean(name, parameters)}`);
  }
  for (const { kind, text, isBase } of variables) {
    if (columns.includes(text) || declared.includes(text)) continue;
    if (kind === 'quoted') frame.nameOf(text);
    const otherwise = `If it is a parameter, give it a start, as in ${text}=1.`;
    const meant = frame.names.filter((column) => isSlipFor(text, column));
    if (meant.length > 0)
      throw new InputError(`No column "${text}" in ${frame.source}.${didYouMean(text, meant)} ${otherwise}`);
    if (text === 'e' && isBase) throw new InputError(`For a power of "e", write exp(…). ${otherwise}`);
  }
  if (columns.length === 0) {
    throw new InputError(
      `The formula reads no column of ${frame.source}. Write it in their names, such as "${frame.names[0]}".`,
    );
  }
  return { columns, parameters };
}

/** The columns to read for a formula's names: a lag's own column, and no column of text as a whole. */
export function inputsFor(frame: Frame, names: readonly string[]): string[] {
  const worded = names.find((name) => frame.names.includes(name) && frame.column(name).kind === 'levels');
  if (worded !== undefined) {
    const [level] = frame.column(worded).levels();
    throw new InputError(
      `Column "${worded}" holds text. Name one of its levels, as in \`${worded}=${level}\`.`,
    );
  }
  return names.map((name) => (frame.names.includes(name) ? name : withoutLag(name)));
}
