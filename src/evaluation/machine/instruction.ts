// The layout of an instruction, shared by the program that writes it and the routine that runs it.
//
// An instruction is a row of 16-byte cells. The first holds the routine's entry in the machine's
// table and the place of the result. Each of the others is an operand: a place and a weight.

export const CELL_BYTES = 16;
export const RESULT_OFFSET = 4;
export const WEIGHT_OFFSET = 8;

/**
 * Where a run of numbers lies: the address of a scratch slot, which holds only the rows in hand,
 * or the address of a whole column plus `WHOLE_COLUMN`, or `NOWHERE` for the number 1 on every row.
 */
export type Place = number;
export const NOWHERE = 0;
export const WHOLE_COLUMN = 1;

/** An operand is its weight times its place, and each routine is specialised to what that needs. */
export const MODES = ['plain', 'weighted', 'constant'] as const;
export type Mode = (typeof MODES)[number];

/** Routines take rows in blocks, so columns are padded to a multiple of this. */
export const BLOCK_ROWS = 32;
