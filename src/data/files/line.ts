import { isMissing, readingsOf } from '../cells/spelling.js';

/** A row of a file or a sheet, with the line on which it starts. */
export interface Line {
  readonly cells: readonly unknown[];
  readonly number: number;
}

export const COMMENT = /^(?:#|\/\/|%)/;

export const textIn = (cell: unknown): string =>
  cell instanceof Date ? cell.toISOString() : `${cell ?? ''}`.trim();
export const isFilled = (cell: unknown): boolean => textIn(cell) !== '';
export const isNumber = (cell: unknown): boolean => readingsOf(textIn(cell)) !== undefined;
export const isWord = (cell: unknown): boolean => !isMissing(textIn(cell)) && !isNumber(cell);
export const isComment = ({ cells }: Line): boolean => COMMENT.test(textIn(cells[0])) && isWord(cells[0]);
export const filledIn = ({ cells }: Line): number => cells.filter(isFilled).length;
