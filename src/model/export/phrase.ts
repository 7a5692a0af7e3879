import { POWER } from '../../encoding/syntax.js';
import type { Language } from './language.js';

export const ATOM = POWER + 1;

/** A part of a formula in some language. */
export interface Phrase {
  readonly text: string;
  readonly binding: number;
  /** Its value, if it reads no column. */
  readonly value?: number;
}

export const atom = (text: string): Phrase => ({ text, binding: ATOM });

/** The phrase's text, in brackets if it binds less tightly than is needed. */
export const enclosed = (
  { text, binding }: Phrase,
  needed: number,
  { bracket = (inner) => `(${inner})` }: Pick<Language, 'bracket'> = {},
): string => (binding < needed ? bracket(text) : text);
