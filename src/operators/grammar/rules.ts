import type { Random } from '../../random/random.js';
import type { Genes } from '../coded/coded.js';
import { grammarError, type Production } from './bnf.js';

export interface Rule extends Production {
  /** Draws the number of a leaf that has one. */
  readonly draw?: (random: Random) => number;
}

/**
 * A grammar's rules. A derivation lists the indexes of those that it applies, each before its
 * symbols' own, so a subtree is a slice.
 */
export class Rules {
  /** For each symbol, the indexes of its rules, those with the shortest derivations first. */
  readonly #choices: Map<string, number[]>;
  readonly #shortest = new Map<string, number>();

  constructor(
    readonly all: readonly Rule[],
    readonly start = all[0].head,
  ) {
    for (let changed = true; changed; ) {
      changed = false;
      for (const [code, { head }] of all.entries()) {
        if (this.#costOf(code) >= this.shortest(head)) continue;
        this.#shortest.set(head, this.#costOf(code));
        changed = true;
      }
    }
    const endless = all.findLast(({ head }) => this.shortest(head) === Infinity);
    if (endless)
      throw grammarError(endless.line, `<${endless.head}> never ends. Give it an alternative that does.`);
    const byCost = [...all.keys()].sort((a, b) => this.#costOf(a) - this.#costOf(b));
    this.#choices = Map.groupBy(byCost, (code) => all[code].head);
  }

  /** The fewest rules that finish a symbol. */
  shortest(symbol: string): number {
    return this.#shortest.get(symbol) ?? Infinity;
  }

  #costOf(code: number): number {
    return this.all[code].symbols.reduce((sum, symbol) => sum + this.shortest(symbol), 1);
  }

  /** Where the subtree that starts at a position ends. */
  endOf({ codes }: Genes, at: number): number {
    let end = at;
    for (let open = 1; open > 0; end++) open += this.all[codes[end]].symbols.length - 1;
    return end;
  }

  /** A random derivation of at most `budget` rules, or else a shortest one. */
  derive(symbol: string, budget: number, random: Random): Genes {
    const [codes, numbers]: number[][] = [[], []];
    const expand = (head: string, spare: number): number => {
      const most = this.shortest(head) + spare;
      const fitting = (this.#choices.get(head) as number[]).filter((code) => this.#costOf(code) <= most);
      // Rules that go on are preferred while there is room, or most derivations would end at once.
      const [one, other] = [random.pick(fitting), random.pick(fitting)];
      const code = this.#costOf(one) > this.#costOf(other) ? one : other;
      const { symbols, draw } = this.all[code];
      codes.push(code);
      numbers.push(draw?.(random) ?? 0);
      let left = most - this.#costOf(code);
      for (const [at, part] of symbols.entries()) {
        const share = at === symbols.length - 1 ? left : random.between(0, left);
        left += expand(part, share) - share;
      }
      return left;
    };
    expand(symbol, Math.max(0, budget - this.shortest(symbol)));
    return { codes: Int32Array.from(codes), numbers: Float64Array.from(numbers) };
  }

  /** The text that a derivation spells. */
  sentence(codes: ArrayLike<number>): string {
    let next = 0;
    const spell = (): string =>
      this.all[codes[next++]].pieces.reduce((text, piece) => text + spell() + piece);
    return spell();
  }

  /** For each rule that the start can reach, a short sentence that uses it. */
  *examples(): Generator<readonly [rule: Rule, sentence: string]> {
    const briefly = (symbol: string): string => spelled(this.all[(this.#choices.get(symbol) as number[])[0]]);
    const spelled = ({ pieces, symbols }: Rule, hole = -1, filling = ''): string =>
      pieces.reduce(
        (text, piece, at) => text + (at - 1 === hole ? filling : briefly(symbols[at - 1])) + piece,
      );
    const settings = new Map([[this.start, (text: string) => text]]);
    for (const [head, around] of settings) {
      for (const rule of (this.#choices.get(head) as number[]).map((code) => this.all[code])) {
        yield [rule, around(spelled(rule))];
        for (const [at, symbol] of rule.symbols.entries())
          settings.getOrInsert(symbol, (text) => around(spelled(rule, at, text)));
      }
    }
  }
}
