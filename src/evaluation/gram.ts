import { mul } from '../math/term.js';
import type { Place } from './machine/instruction.js';
import type { Program } from './machine/program.js';
import { summing } from './machine/routine.js';

// Products are summed a tile at a time, so that each number loaded is used several times. Tiles of
// 4 by 2 are the largest whose sums and operands all fit in the 15 free registers of x86-64.
const HEIGHT = 4;
const WIDTH = 2;

const bands = Array.from({ length: HEIGHT + 1 }, (_, height) => ({
  tile: summing(WIDTH + height, (...columns) =>
    columns.slice(WIDTH).flatMap((row) => columns.slice(0, WIDTH).map((column) => mul(row, column))),
  ),
  diagonal: summing(height, (...columns) =>
    columns.flatMap((row, at) => columns.slice(0, at + 1).map((column) => mul(row, column))),
  ),
}));

export const gramSums = (columns: number): number => (columns * (columns + 1)) / 2;
export const gramCells = (columns: number): number => gramSums(columns + HEIGHT);

/** Writes the instructions that sum the products of all pairs of columns. They must be the only sums. */
export function writeGram(program: Program, columns: readonly Place[]): void {
  for (let top = 0; top < columns.length; top += HEIGHT) {
    const height = Math.min(HEIGHT, columns.length - top);
    for (let left = 0; left <= top; left += WIDTH) {
      if (left < top) program.operand(columns[left]).operand(columns[left + 1]);
      for (let row = top; row < top + height; row++) program.operand(columns[row]);
      program.sum(left < top ? bands[height].tile : bands[height].diagonal);
    }
  }
}

/** Fills the lower triangle of a square matrix with those sums, each column times its weight. */
export function readGram(program: Program, weights: readonly number[], matrix: Float64Array): void {
  const size = weights.length;
  let sum = 0;
  for (let top = 0; top < size; top += HEIGHT) {
    const bottom = Math.min(top + HEIGHT, size);
    for (let left = 0; left <= top; left += WIDTH) {
      for (let row = top; row < bottom; row++) {
        const right = left < top ? left + WIDTH : row + 1;
        for (let column = left; column < right; column++) {
          matrix[row * size + column] = program.total(sum++) * weights[row] * weights[column];
        }
      }
    }
  }
}
