import type { Precision } from '../../math/float.js';
import { InputError } from '../../validation/input-error.js';
import { assemble, control, i32, local, PAGE_BYTES } from '../wasm/binary.js';
import { BLOCK_ROWS, type Place, WHOLE_COLUMN } from './instruction.js';
import { type Routine, variantOf } from './routine.js';

type Interpreter = (start: number, end: number, firstRow: number, bytes: number) => void;

const CACHE_LINE = 64;
/** Addresses are kept in signed 32-bit integers. */
const MAX_BYTES = 2 ** 31;

let interpreter: WebAssembly.Module | undefined;

function interpreterModule(): WebAssembly.Module {
  const [instruction, end, firstRow, bytes] = [0, 1, 2, 3].map(local.get);
  const step = local.set(0, control.callRoutine(i32.load(instruction), [instruction, firstRow, bytes]));
  return assemble({
    signature: { parameters: ['i32', 'i32', 'i32', 'i32'], result: 'i32' },
    locals: [],
    body: [control.doWhile(step, i32.below(instruction, end)), instruction],
    usesTable: true,
  });
}

export const paddedRows = (rows: number): number => Math.ceil(rows / BLOCK_ROWS) * BLOCK_ROWS;

/**
 * A vector machine: WebAssembly memory, and a table of routines that each sweep a few hundred rows
 * with SIMD. One interpreter serves all trees, because compiling a tree costs more than running it.
 */
export class Machine {
  readonly floatBytes: number;
  // Views of the whole memory. `allocate` replaces them, so they must not be kept.
  floats!: Float32Array | Float64Array;
  doubles!: Float64Array;
  words!: Int32Array;

  readonly #memory = new WebAssembly.Memory({ initial: 1 });
  readonly #table = new WebAssembly.Table({ element: 'anyfunc', initial: 0 });
  readonly #entries: number[][] = [];
  readonly #interpret: Interpreter;
  #used = CACHE_LINE;

  constructor(readonly precision: Precision) {
    this.floatBytes = precision / 8;
    interpreter ??= interpreterModule();
    this.#interpret = this.#link(interpreter, { table: this.#table }) as Interpreter;
    this.#view();
  }

  /** The address of new, zeroed memory. A spare line keeps equal runs out of the same cache sets. */
  allocate(bytes: number): number {
    const address = this.#used;
    this.#used += (Math.ceil(bytes / CACHE_LINE) | 1) * CACHE_LINE;
    if (this.#used >= MAX_BYTES)
      throw new InputError('The data needs more than 2 GB. Use fewer rows or inputs.');
    const lacking = Math.ceil((this.#used - this.#memory.buffer.byteLength) / PAGE_BYTES);
    if (lacking > 0) {
      // Each growth is slow, and pages cost nothing until they are touched.
      const pages = this.#memory.buffer.byteLength / PAGE_BYTES;
      this.#memory.grow(Math.min(Math.max(lacking, pages, 16), MAX_BYTES / PAGE_BYTES - pages));
      this.#view();
    }
    return address;
  }

  allocateColumn(rows: number): Place {
    return this.allocate(paddedRows(rows) * this.floatBytes) + WHOLE_COLUMN;
  }

  /** The index in `floats` of a place's first row. */
  indexOf(place: Place): number {
    return (place & ~WHOLE_COLUMN) / this.floatBytes;
  }

  /** The table entry of one variant of a routine. */
  entryOf(routine: Routine, modes: number): number {
    return this.#entries[routine.id]?.[modes] ?? this.#install(routine, modes);
  }

  /** Runs the instructions from `start` up to `end` on whole blocks of rows. */
  run(start: number, end: number, firstRow: number, rows: number): void {
    this.#interpret(start, end, firstRow * this.floatBytes, rows * this.floatBytes);
  }

  #install(routine: Routine, modes: number): number {
    const { module, hosts } = variantOf(routine, modes, this.precision);
    const entry = this.#table.grow(1);
    this.#table.set(entry, this.#link(module, Object.fromEntries(hosts.entries())));
    this.#entries[routine.id] ??= [];
    this.#entries[routine.id][modes] = entry;
    return entry;
  }

  #link(module: WebAssembly.Module, imports: WebAssembly.ModuleImports): WebAssembly.ExportValue {
    return new WebAssembly.Instance(module, { machine: { ...imports, memory: this.#memory } }).exports.run;
  }

  #view(): void {
    const { buffer } = this.#memory;
    this.doubles = new Float64Array(buffer);
    this.floats = this.precision === 32 ? new Float32Array(buffer) : this.doubles;
    this.words = new Int32Array(buffer);
  }
}
