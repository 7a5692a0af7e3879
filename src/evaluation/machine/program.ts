import { VECTOR_BYTES } from '../wasm/binary.js';
import { CELL_BYTES, MODES, NOWHERE, type Place, RESULT_OFFSET, WEIGHT_OFFSET } from './instruction.js';
import type { Machine } from './machine.js';
import type { Routine } from './routine.js';

/** The rows in hand at a time: enough to hide an instruction's overhead, few enough to stay in cache. */
export const CHUNK_BYTES = 2048;
const SLOT_BYTES = CHUNK_BYTES + 64;

const [PLAIN, WEIGHTED, CONSTANT] = MODES.keys();

/** A part of a machine's memory that moves to a larger one when it is outgrown. */
class Region {
  start = 0;
  #bytes = 0;

  reserve(machine: Machine, bytes: number): void {
    if (bytes <= this.#bytes) return;
    this.#bytes = 2 * bytes;
    this.start = machine.allocate(this.#bytes);
  }
}

/** Writes instructions into a machine: `operand` once for each operand, then `map` or `sum`. */
export class Program {
  readonly #code = new Region();
  readonly #slots = new Region();
  readonly #sums = new Region();
  /** The address of the next instruction. */
  end = 0;
  #cell = 0;
  #modes = 0;
  #sumsUsed = 0;

  constructor(readonly machine: Machine) {}

  get start(): number {
    return this.#code.start;
  }

  /** Starts a new program, which may use up to the given numbers of cells, slots and sums. */
  clear(cells: number, slots: number, sums: number): void {
    this.#code.reserve(this.machine, cells * CELL_BYTES);
    this.#slots.reserve(this.machine, slots * SLOT_BYTES);
    this.#sums.reserve(this.machine, sums * VECTOR_BYTES);
    this.#sumsUsed = 0;
    this.end = this.#cell = this.#code.start;
  }

  slot(index: number): Place {
    return this.#slots.start + index * SLOT_BYTES;
  }

  operand(place: Place, weight = 1): this {
    this.#cell += CELL_BYTES;
    this.machine.words[this.#cell >> 2] = place;
    this.machine.doubles[(this.#cell + WEIGHT_OFFSET) >> 3] = weight;
    this.#modes =
      MODES.length * this.#modes + (place === NOWHERE ? CONSTANT : weight === 1 ? PLAIN : WEIGHTED);
    return this;
  }

  constant(value: number): this {
    return this.operand(NOWHERE, value);
  }

  map(routine: Routine, result: Place): Place {
    const { machine, end } = this;
    machine.words[end >> 2] = machine.entryOf(routine, this.#modes);
    machine.words[(end + RESULT_OFFSET) >> 2] = result;
    this.#cell += CELL_BYTES;
    this.end = this.#cell;
    this.#modes = 0;
    return result;
  }

  /** Gives the number of the routine's first sum, for `total`. The sums start at 0. */
  sum(routine: Routine): number {
    const first = this.#sumsUsed;
    this.#sumsUsed += routine.terms.length;
    const address = this.map(routine, this.#sums.start + first * VECTOR_BYTES);
    const { doubles } = this.machine;
    for (let index = 0; index < 2 * routine.terms.length; index++) doubles[(address >> 3) + index] = 0;
    return first;
  }

  total(sum: number): number {
    const index = (this.#sums.start + sum * VECTOR_BYTES) >> 3;
    return this.machine.doubles[index] + this.machine.doubles[index + 1];
  }

  /** Runs the instructions from address `start` on, over the rows `from` up to `to`. */
  run(start: number, from: number, to: number): void {
    const chunk = CHUNK_BYTES / this.machine.floatBytes;
    for (let row = from; row < to; row += chunk)
      this.machine.run(start, this.end, row, Math.min(chunk, to - row));
  }
}
