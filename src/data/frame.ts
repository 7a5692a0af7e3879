import { didYouMean, InputError } from '../validation/input-error.js';

/** What every kind of table becomes. A column is checked only when it is read, so unused ones may hold anything. */
export class Frame {
  readonly #read: (name: string) => Float64Array;

  constructor(
    /** What messages call the table: a file's name, say. */
    readonly source: string,
    readonly names: readonly string[],
    readonly rows: number,
    read: (name: string) => Float64Array,
  ) {
    this.#read = read;
  }

  assertColumn(name: string): void {
    if (this.names.includes(name)) return;
    throw new InputError(`No column "${name}" in ${this.source}.${didYouMean(name, this.names)}`);
  }

  /** A column's numbers, with NaN where a cell is missing. They may be the caller's own array, so leave them as they are. */
  numbers(name: string): Float64Array {
    this.assertColumn(name);
    return this.#read(name);
  }
}
