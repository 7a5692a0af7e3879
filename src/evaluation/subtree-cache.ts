import { MAX_SPAN, spanOf } from '../encoding/node.js';
import type { Tree } from '../encoding/tree.js';
import { highOf, lowOf } from './fingerprints.js';
import { NOWHERE, type Place } from './machine/instruction.js';
import { type Machine, paddedRows } from './machine/machine.js';

/** Columns beyond these bytes would come from main memory, no faster than computing them. */
const CACHE_BYTES = 8 * 2 ** 20;
const MOST_BYTES = 2 ** 26;
const FEWEST_COLUMNS = 64;
const MOST_COLUMNS = 512;
const SIGHTINGS = 2 ** 13;
/** Most subtrees are never met again, so one earns a column only when it has been met this often. */
const POPULAR = 8;
/** The count of a subtree that takes no instruction. */
const NEVER = -(2 ** 30);

// The fields of a sighting.
const [HIGH, LOW, COUNT, COLUMN, FIELDS] = [0, 1, 2, 3, 4];
const NONE = -1;

/** What to do about each function of a tree, by position. It is laid out for `writeValues`. */
export interface Reuse {
  /** At the first node of a subtree whose values are known, the position of its root; else −1. */
  readonly knownUpTo: Int32Array;
  /** The column that holds a known subtree's values, or is to receive them; else `NOWHERE`, as `writeValues` also sets if it computes none. */
  readonly columns: Int32Array;
}

const reuse: Reuse = { knownUpTo: new Int32Array(MAX_SPAN), columns: new Int32Array(MAX_SPAN) };

/**
 * The values on all rows of the subtrees that a population has in common, so that a child costs
 * little more than the path from its change to its root. They are the very numbers that computing
 * would give. Columns are reclaimed by the clock rule: one that was used since its last turn stays.
 */
export class SubtreeCache {
  readonly #sightings = new Int32Array(FIELDS * SIGHTINGS).fill(NONE);
  readonly #places: Place[];
  readonly #owners: Int32Array;
  /** For each column, the number of the last tree that used it. */
  readonly #usedBy: Float64Array;
  readonly #wasUsed: Uint8Array;
  /** The columns that the tree in hand is to fill. */
  readonly #filling: { readonly column: number; readonly at: number }[] = [];
  #trees = 0;
  #hand = 0;

  constructor(machine: Machine, rows: number) {
    const fitting = (bytes: number) => Math.floor(bytes / (paddedRows(rows) * machine.floatBytes));
    const count = Math.min(Math.max(fitting(CACHE_BYTES), FEWEST_COLUMNS), fitting(MOST_BYTES), MOST_COLUMNS);
    this.#places = Array.from({ length: count }, () => machine.allocateColumn(rows));
    this.#owners = new Int32Array(count).fill(NONE);
    this.#usedBy = new Float64Array(count);
    this.#wasUsed = new Uint8Array(count);
  }

  /** Finds a fingerprinted tree's largest known subtrees, and gives columns to its popular ones. Call `settle` next. */
  plan(tree: Tree): Reuse {
    const { nodes } = tree;
    const { knownUpTo, columns } = reuse;
    const sightings = this.#sightings;
    this.#trees++;
    if (this.#filling.length > 0) this.#filling.length = 0;
    for (let at = 0; at < nodes.length; at++) knownUpTo[at] = NONE;
    for (let at = nodes.length - 2; at > 0; at--) {
      const span = spanOf(nodes[at]);
      if (span === 1) continue;
      columns[at] = NOWHERE;
      const high = highOf(at, span);
      const low = lowOf(at, span);
      const entry = FIELDS * (low & (SIGHTINGS - 1));
      const column = sightings[entry + COLUMN];
      if (sightings[entry + HIGH] !== high || sightings[entry + LOW] !== low) {
        if (column !== NONE || sightings[entry + COUNT] > POPULAR) continue;
        sightings[entry + HIGH] = high;
        sightings[entry + LOW] = low;
        sightings[entry + COUNT] = 1;
      } else if (column !== NONE) {
        columns[at] = this.#use(column);
        knownUpTo[at - span + 1] = at;
        at -= span - 1;
      } else if (++sightings[entry + COUNT] === POPULAR) columns[at] = this.#claim(entry, at);
    }
    return reuse;
  }

  /** Keeps the columns that the planned tree filled, unless it was stopped before its last row. */
  settle(ranOnAllRows: boolean): void {
    for (const { column, at } of this.#filling) {
      const entry = this.#owners[column];
      const wasComputed = reuse.columns[at] !== NOWHERE;
      this.#sightings[entry + COUNT] = wasComputed ? POPULAR - 1 : NEVER;
      if (ranOnAllRows && wasComputed) this.#sightings[entry + COLUMN] = column;
      else this.#owners[column] = NONE;
    }
  }

  #use(column: number): Place {
    this.#usedBy[column] = this.#trees;
    this.#wasUsed[column] = 1;
    return this.#places[column];
  }

  #claim(entry: number, at: number): Place {
    const count = this.#places.length;
    for (let turn = 0; turn < 2 * count; turn++) {
      const column = this.#hand;
      this.#hand = (column + 1) % count;
      const spared = this.#wasUsed[column] === 1 || this.#usedBy[column] === this.#trees;
      this.#wasUsed[column] = 0;
      if (spared) continue;
      const former = this.#owners[column];
      if (former !== NONE) {
        this.#sightings[former + COLUMN] = NONE;
        this.#sightings[former + COUNT] = 0;
      }
      this.#owners[column] = entry;
      this.#usedBy[column] = this.#trees;
      // Past `POPULAR`, the sighting can be neither claimed again nor overwritten until it is settled.
      this.#sightings[entry + COUNT]++;
      this.#filling.push({ column, at });
      return this.#places[column];
    }
    this.#sightings[entry + COUNT] = 0;
    return NOWHERE;
  }
}
