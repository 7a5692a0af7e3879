import * as fc from 'fast-check';

/** A copy of the value that fast-check's reports show as the given text. */
export const printedAs = <T extends object>(value: T, text: () => string): T =>
  Object.defineProperty({ ...value }, fc.toStringMethod, { value: text });
