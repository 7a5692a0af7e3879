import { isLeaf } from '../encoding/node.js';
import type { Tree } from '../encoding/tree.js';
import type { Place } from './machine/instruction.js';
import type { Machine } from './machine/machine.js';
import type { Reuse } from './subtree-cache.js';
import type { Rows } from './training-data.js';

/** A larger recording would leave the cache, and computing the values again is then as quick. */
const MOST_BYTES = 2 ** 19;
const LONGEST_TREE = 256;
const MOST_ROWS = 2 ** 15;

/** Columns in which a pass leaves every node's values, so that a Jacobian can follow without computing them again. */
export class Recording {
  readonly #places: Place[] = [];
  readonly #plan: Reuse = {
    knownUpTo: new Int32Array(LONGEST_TREE).fill(-1),
    columns: new Int32Array(LONGEST_TREE),
  };

  constructor(
    readonly machine: Machine,
    readonly rows: number,
  ) {}

  holds({ nodes: { length } }: Tree, { from, to }: Rows): boolean {
    // About half of the nodes are leaves, which need no column.
    return (
      length <= LONGEST_TREE &&
      this.rows <= MOST_ROWS &&
      (length / 2) * (to - from) * this.machine.floatBytes <= MOST_BYTES
    );
  }

  plan({ nodes }: Tree): Reuse {
    const places = this.#places;
    while (places.length < nodes.length) places.push(this.machine.allocateColumn(this.rows));
    for (let at = 0, used = 0; at < nodes.length; at++) {
      this.#plan.columns[at] = places[used];
      used += Number(!isLeaf(nodes[at]));
    }
    return this.#plan;
  }

  settle(): void {}
}
