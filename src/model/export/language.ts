import type { Label } from '../../data/labels.js';
import type { BINDING } from '../../encoding/syntax.js';
import type { Source } from '../../encoding/vocabulary.js';
import type { Phrase } from './phrase.js';

/** A column that the formula reads. */
export interface Input {
  readonly name: string;
  /** Present if it holds no numbers. */
  readonly source?: Source;
  /** Its place among the columns that the formula reads. */
  readonly place: number;
  /** Its place among all the columns that the fit could read. */
  readonly index: number;
}

/** How one language writes a formula. How it spells each function stands in the table of primitives. */
export interface Language {
  readonly infinity: string;
  readonly notANumber: string;
  readonly pi: string;
  /** What starts a comment, if the export is more than one expression. */
  readonly comment?: string;
  /** A finite number without a sign. By default it is written as JavaScript writes it. */
  digits?(value: number): Phrase;
  variable(input: Input): string;
  /** 1 if the column holds this level, and 0 otherwise. By default, a variable named as in the formula. */
  indicator?(input: Input, level: string): string;
  /** A call to a function of the language's library. */
  call(name: string, args: string): string;
  /** Encloses text, by default in round brackets. */
  bracket?(text: string): string;
  /** Those that differ from `+ - * /` between the operands, and from a call to `pow`. */
  readonly operators?: {
    readonly [Operator in keyof typeof BINDING]?: (left: Phrase, right: Phrase) => Phrase;
  };
  /** An expression for the label with the highest score. The first wins a tie. */
  choice(scores: readonly string[], labels: readonly Label[]): string;
  /** The lines that keep one of `count` formulas as `s[index]`, if the language has statements. */
  step?(index: number, count: number, formula: string): string;
  /** The whole export, around the formula's text and the steps before it. */
  document(
    formula: string,
    inputs: readonly Input[],
    target: string,
    steps?: string,
    labels?: readonly Label[],
  ): string;
}

/** The levels that the fit knew in a column of text. Any other counts as missing. */
export const levelsOf = ({ source }: Input): readonly string[] | undefined =>
  source?.kind === 'level' ? source.levels : undefined;
