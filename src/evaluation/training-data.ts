import type { Problem } from '../data/problem.js';
import { Random } from '../random/random.js';
import type { Variables } from './forward.js';
import { BLOCK_ROWS, type Place } from './machine/instruction.js';
import { type Machine, paddedRows } from './machine/machine.js';
import { magnitudeOf, meanOver, spreadOf } from './statistics.js';

/** A run of whole blocks of the training rows, in the machine's order. */
export interface Rows {
  readonly from: number;
  readonly to: number;
}

/** Weighted sums of 1, y and y² for the standardised target y. */
export interface TargetSums {
  readonly weight: number;
  readonly sum: number;
  readonly squares: number;
}

/**
 * A problem, laid out in a machine. The rows are shuffled once, the same way everywhere, so that
 * any run of them is a fair sample. Each input is divided by a power of two and the target is
 * standardised, so that sums of squares stay in range whatever the units.
 */
export class TrainingData implements Variables {
  readonly places: Int32Array;
  readonly scales: Float64Array;
  /** The root of each row's weight, and 0 on the padding. */
  readonly rootWeights: Place;
  /** The root weight times (target − mean) / unit. */
  readonly standardTarget: Place;
  readonly target: Place;
  readonly mean: number;
  /** The target's deviation or, if it never changes, its magnitude. */
  readonly unit: number;
  readonly all: Rows;
  /** The problem's row at each of the machine's. */
  readonly order: Int32Array;
  /** The sums over all the rows before each block, three numbers a block. */
  readonly #runningSums: Float64Array;

  constructor(machine: Machine, { rows, inputs, target, weights }: Problem) {
    const order = new Random(0).permutation(rows);
    this.order = order;
    const padded = paddedRows(rows);
    const positions = new Int32Array(rows);
    for (let at = 0; at < rows; at++) positions[order[at]] = at;
    // Padding repeats a real row, so that a tree is finite there if it is on the real ones.
    function load(values: Float64Array, scale = 1, padding = values[order[rows - 1]] / scale): Place {
      const place = machine.allocateColumn(rows);
      const floats = machine.floats.subarray(machine.indexOf(place));
      // Scattered writes do not wait for memory, as scattered reads do.
      for (let row = 0; row < rows; row++) floats[positions[row]] = values[row] / scale;
      floats.fill(padding, rows, padded);
      return place;
    }

    const { mean, deviation } = spreadOf(target.values, weights);
    const unit = deviation || magnitudeOf(target.values);
    const meanWeight = weights ? meanOver(rows, (row) => weights[row]) : 1;
    const column = weights?.map((weight) => Math.sqrt(weight / meanWeight)) ?? new Float64Array(rows).fill(1);
    this.mean = mean;
    this.unit = unit;
    this.all = { from: 0, to: padded };
    this.scales = Float64Array.from(inputs, ({ values }) => magnitudeOf(values));
    this.places = Int32Array.from(inputs, ({ values }, index) => load(values, this.scales[index]));
    this.rootWeights = load(column, 1, 0);
    for (let row = 0; row < rows; row++) column[row] *= target.values[row] - mean;
    this.standardTarget = load(column, unit, 0);
    this.target = load(target.values);

    this.#runningSums = new Float64Array(3 * (padded / BLOCK_ROWS + 1));
    const sums = [0, 0, 0];
    for (let at = 0; at < padded; at++) {
      const root = machine.floats[machine.indexOf(this.rootWeights) + at];
      const y = machine.floats[machine.indexOf(this.standardTarget) + at];
      sums[0] += root * root;
      sums[1] += root * y;
      sums[2] += y * y;
      if ((at + 1) % BLOCK_ROWS === 0) this.#runningSums.set(sums, (3 * (at + 1)) / BLOCK_ROWS);
    }
  }

  sums(from: number, to: number): TargetSums {
    const running = this.#runningSums;
    const first = (3 * from) / BLOCK_ROWS;
    const last = (3 * to) / BLOCK_ROWS;
    return {
      weight: running[last] - running[first],
      sum: running[last + 1] - running[first + 1],
      squares: running[last + 2] - running[first + 2],
    };
  }

  /** A random sample of about `count` of the first rows, or all of those if there are no more. */
  sample(count: number, random: Random, first = this.all.to): Rows {
    const length = Math.min(paddedRows(count), first);
    const from = BLOCK_ROWS * random.between(0, (first - length) / BLOCK_ROWS);
    return { from, to: from + length };
  }

  /** What a pass over these rows costs, where a pass over all of them is one evaluation. */
  share({ from, to }: Rows): number {
    return (to - from) / this.all.to;
  }
}
