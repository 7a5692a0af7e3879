import { mul } from '../math/term.js';
import type { Place } from './machine/instruction.js';
import type { Program } from './machine/program.js';
import { summing } from './machine/routine.js';

// Products are summed a tile at a time, so that each number loaded is used several times.
const SIDE = 3;
const tile = summing(2 * SIDE, (...columns) =>
  columns.slice(0, SIDE).flatMap((left) => columns.slice(SIDE).map((right) => mul(left, right))),
);
const diagonalTile = summing(SIDE, (...columns) =>
  columns.flatMap((left, row) => columns.slice(0, row + 1).map((right) => mul(left, right))),
);

const tilesFor = (columns: number): number =>
  (Math.ceil(columns / SIDE) * (Math.ceil(columns / SIDE) + 1)) / 2;
export const gramCells = (columns: number): number => tilesFor(columns) * (2 * SIDE + 1);
export const gramSums = (columns: number): number => tilesFor(columns) * SIDE * SIDE;

/** Writes the instructions that sum the products of all pairs of columns. They must be the only sums. */
export function writeGram(program: Program, columns: readonly Place[]): void {
  const addOperands = (first: number) => {
    for (let index = first; index < first + SIDE; index++)
      program.operand(columns[Math.min(index, columns.length - 1)]);
  };
  for (let top = 0; top < columns.length; top += SIDE) {
    for (let left = 0; left <= top; left += SIDE) {
      addOperands(top);
      if (left < top) addOperands(left);
      program.sum(left < top ? tile : diagonalTile);
    }
  }
}

/** Fills the lower triangle of a square matrix with those sums, each column times its weight. */
export function readGram(program: Program, weights: readonly number[], matrix: Float64Array): void {
  const size = weights.length;
  let sum = 0;
  for (let top = 0; top < size; top += SIDE) {
    for (let left = 0; left <= top; left += SIDE) {
      for (let row = top; row < top + SIDE; row++) {
        for (let column = left; column < left + SIDE && column <= row; column++, sum++) {
          if (row < size) matrix[row * size + column] = program.total(sum) * weights[row] * weights[column];
        }
      }
    }
  }
}
