import type { BINDING } from '../../encoding/syntax.js';
import type { Phrase } from './phrase.js';

/** A column that the formula reads. */
export interface Input {
  readonly name: string;
  /** Its place among the columns that the formula reads. */
  readonly place: number;
  /** Its place among all the inputs of the fit. */
  readonly index: number;
}

/** How one language writes a formula. How it spells each function stands in the table of primitives. */
export interface Language {
  readonly infinity: string;
  readonly notANumber: string;
  readonly pi: string;
  /** A finite number without a sign. By default it is written as JavaScript writes it. */
  digits?(value: number): Phrase;
  variable(input: Input): string;
  /** A call to a function of the language's library. */
  call(name: string, args: string): string;
  /** Encloses text, by default in round brackets. */
  bracket?(text: string): string;
  /** Those that differ from `+ - * /` between the operands, and from a call to `pow`. */
  readonly operators?: {
    readonly [Operator in keyof typeof BINDING]?: (left: Phrase, right: Phrase) => Phrase;
  };
  /** The whole export, around the formula's text. */
  document(formula: string, inputs: readonly Input[], target: string): string;
}
