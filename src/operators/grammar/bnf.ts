import { didYouMean, InputError } from '../../validation/input-error.js';

/** Leaves that every grammar can use without defining them. */
const LEAVES = ['constant', 'variable', 'weighted'] as const;

export interface Production {
  /** The symbol that it rewrites. */
  readonly head: string;
  /** Text, and between each two pieces a symbol. */
  readonly pieces: readonly string[];
  readonly symbols: readonly string[];
  readonly line: number;
}

const HEAD = /^\s*<([^<>]+)>\s*::=/;
const NEAR_HEAD = /^\s*<[^<>]+>\s*(?::|=|->)/;
/** Quoted text, a name in backticks, a symbol, a comment, or any other character. */
const TOKEN = /"([^"]*)"|'([^']*)'|`[^`]*`|<([^<>]+)>|#.*|./gs;

export const grammarError = (line: number, problem: string): InputError =>
  new InputError(`In line ${line} of the grammar, ${problem}`);

/** Reads rules such as `<sum> ::= <term> | <sum> + <term>`. A rule may go on over several lines. */
export function readBnf(text: string): Production[] {
  const productions: { head: string; pieces: string[]; symbols: string[]; line: number }[] = [];
  const isBlank = ({ pieces, symbols }: Production) => symbols.length === 0 && pieces[0].trim() === '';
  const quoted = new Set<Production>();
  for (const [index, content] of text.split(/\r\n?|\n/).entries()) {
    const line = index + 1;
    const begin = (head: string) => productions.push({ head, pieces: [''], symbols: [], line });
    const [opening = '', head] = HEAD.exec(content) ?? [];
    if (head !== undefined) begin(head);
    for (const [token, double, single, symbol] of content.slice(opening.length).matchAll(TOKEN)) {
      const last = productions.at(-1);
      if (token.startsWith('#') || (!last && token.trim() === '')) continue;
      if (!last || (head === undefined && NEAR_HEAD.test(content)))
        throw grammarError(line, 'expected a rule such as "<sum> ::= <term> | <sum> + <term>".');
      if (isBlank(last) && token.trim() !== '') last.line = line;
      if (token === '|') begin(last.head);
      else if (symbol === undefined) last.pieces[last.pieces.length - 1] += double ?? single ?? token;
      else {
        last.symbols.push(symbol);
        last.pieces.push('');
      }
      if ((double ?? single) !== undefined) quoted.add(last);
    }
  }
  const written = productions.filter((each) => quoted.has(each) || !isBlank(each));
  if (written.length === 0) throw new InputError('The grammar has no rule.');
  const known = [...new Set([...written.map(({ head }) => head), ...LEAVES])];
  for (const { symbols, line } of written) {
    const stray = symbols.find((symbol) => !known.includes(symbol));
    if (stray !== undefined) throw grammarError(line, `<${stray}> has no rule.${didYouMean(stray, known)}`);
  }
  // Spaces around an alternative only set it apart, so that `<digit><digit>` can spell one number.
  return written.map((each) => ({
    ...each,
    pieces: each.pieces.map((piece, at, { length }) => {
      const rest = at === 0 ? piece.trimStart() : piece;
      return at === length - 1 ? rest.trimEnd() : rest;
    }),
  }));
}
