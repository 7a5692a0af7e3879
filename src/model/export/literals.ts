import { atom, type Phrase } from './phrase.js';

/** A number that no language takes for an integer, so that 1 / 2 is never 0. */
export const floatLiteral = (value: number): Phrase => atom(String(value).replace(/^\d+$/, '$&.0'));

/** Shows control characters, line separators and changes of writing direction as `\uXXXX`. */
export const visible = (text: string): string =>
  text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** A string literal of JavaScript and of Python. With `<` escaped it cannot end a page's script. */
export const stringLiteral = (text: string): string =>
  visible(JSON.stringify(text)).replaceAll('<', '\\u003c');
