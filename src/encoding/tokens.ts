import { InputError } from '../validation/input-error.js';
import { IDENTIFIER } from './syntax.js';

export interface Token {
  readonly kind: 'number' | 'word' | 'quoted' | 'mark' | 'end';
  readonly text: string;
  readonly start: number;
}

const PATTERNS = {
  number: String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?`,
  word: IDENTIFIER,
  quoted: '`[^`]*(?:``[^`]*)*`',
  mark: '[-+*/^(),]',
};
const KINDS = Object.keys(PATTERNS) as (keyof typeof PATTERNS)[];
const TOKEN = new RegExp(`${KINDS.map((kind) => `(${PATTERNS[kind]})`).join('|')}|\\S`, 'gu');

export const syntaxError = (problem: string, start: number, cure = ''): InputError =>
  new InputError(`${problem} at character ${start + 1} of the formula.${cure}`);

/** A formula's tokens, one by one, and then the end for ever. */
export function* tokens(formula: string): Generator<Token, never> {
  for (const match of formula.matchAll(TOKEN)) {
    const kind = KINDS.find((_, group) => match[group + 1] !== undefined);
    const [text] = match;
    if (kind === undefined) {
      throw text === '`'
        ? syntaxError('Nothing closes the backtick', match.index)
        : syntaxError(
            `Unexpected "${text}"`,
            match.index,
            ' A name with such a character stands in backticks.',
          );
    }
    yield {
      kind,
      text: kind === 'quoted' ? text.slice(1, -1).replaceAll('``', '`') : text,
      start: match.index,
    };
  }
  for (;;) yield { kind: 'end', text: '', start: formula.length };
}
