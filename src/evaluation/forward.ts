import { CONSTANT, indexOf, kindOf, MAX_SPAN, spanOf, VARIABLE } from '../encoding/node.js';
import type { Tree } from '../encoding/tree.js';
import { NOWHERE, type Place } from './machine/instruction.js';
import type { Program } from './machine/program.js';
import { mapping } from './machine/routine.js';
import { routinesOf } from './primitive-routines.js';

/** Where a machine keeps each variable. The stored column times its scale is the variable. */
export interface Variables {
  readonly places: ArrayLike<Place>;
  readonly scales: ArrayLike<number>;
}

export const copy = mapping(1, (value) => value);

/** The operand that holds each node's value, for the tree that was last written. */
export const tape = { places: new Int32Array(MAX_SPAN), weights: new Float64Array(MAX_SPAN) };

/** The cells that `writeValues` may use for each node. */
export const VALUE_CELLS = 2;

const waiting = new Int32Array(MAX_SPAN);

/**
 * Writes the instructions that put a tree's value in `result`. A leaf needs none: it is an operand
 * of its parent. With `keepAll`, the node at position i keeps slot i, for derivatives to read.
 * Otherwise slots are reused like a stack, which keeps them in cache.
 */
export function writeValues(
  program: Program,
  tree: Tree,
  variables: Variables,
  result: Place,
  keepAll: boolean,
): void {
  const { nodes, values } = tree;
  const { places, weights } = tape;
  const routines = routinesOf(tree.vocabulary);
  const root = nodes.length - 1;
  let top = 0;
  let slotsInUse = 0;
  for (let at = 0; at <= root; at++) {
    const node = nodes[at];
    if (kindOf(node) === CONSTANT) {
      places[at] = NOWHERE;
      weights[at] = values[at];
    } else if (kindOf(node) === VARIABLE) {
      places[at] = variables.places[indexOf(node)];
      weights[at] = values[at] * variables.scales[indexOf(node)];
    } else {
      const { arity, value } = routines[indexOf(node)];
      top -= arity;
      for (let index = top; index < top + arity; index++) {
        const child = waiting[index];
        program.operand(places[child], weights[child]);
        if (spanOf(nodes[child]) > 1) slotsInUse--;
      }
      places[at] = program.map(value, at === root ? result : program.slot(keepAll ? at : slotsInUse));
      weights[at] = 1;
      slotsInUse++;
    }
    waiting[top++] = at;
  }
  if (root === 0) program.operand(places[0], weights[0]).map(copy, result);
}
