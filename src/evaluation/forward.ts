import { CONSTANT, indexOf, kindOf, MAX_SPAN, VARIABLE } from '../encoding/node.js';
import type { Primitive } from '../encoding/primitive.js';
import { primitives } from '../encoding/primitives.js';
import type { Tree } from '../encoding/tree.js';
import { mul, sub } from '../math/term.js';
import { NOWHERE, type Place } from './machine/instruction.js';
import type { Program } from './machine/program.js';
import { mapping } from './machine/routine.js';
import { routinesOf } from './primitive-routines.js';
import type { Reuse } from './subtree-cache.js';

/** Where a machine keeps each variable. The stored column times its scale is the variable. */
export interface Variables {
  readonly places: ArrayLike<Place>;
  readonly scales: ArrayLike<number>;
}

export const copy = mapping(1, (value) => value);
export const centring = mapping(3, (value, shift, factor) => mul(sub(value, shift), factor));

/** The operand that holds each node's value, for the tree that was last written. */
export const tape = { places: new Int32Array(MAX_SPAN), weights: new Float64Array(MAX_SPAN) };

/** The cells that `writeValues` may use for each node. */
export const VALUE_CELLS = 2;

const waiting = new Int32Array(MAX_SPAN);
/** For each waiting operand, how many slots the earlier ones hold. */
const floors = new Int32Array(MAX_SPAN);

const { add, sub: subtract, mul: multiply, div } = primitives;

/** Makes a node an operand with no instruction of its own, if it joins two numbers or only scales its other argument. */
function folded(primitive: Primitive, left: number, right: number, at: number): boolean {
  const { places, weights } = tape;
  if (primitive === multiply) weights[at] = weights[left] * weights[right];
  else if (places[right] !== NOWHERE) return false;
  else if (primitive === div) weights[at] = weights[left] / weights[right];
  else if (places[left] !== NOWHERE) return false;
  else if (primitive === add) weights[at] = weights[left] + weights[right];
  else if (primitive === subtract) weights[at] = weights[left] - weights[right];
  else return false;
  places[at] = places[left] === NOWHERE ? places[right] : places[left];
  return true;
}

/**
 * Writes the instructions that put a tree's value in `result`. A leaf needs none: it is an operand
 * of its parent, and so is a subtree that `storage` knows. Slots are reused like a stack, which
 * keeps them in cache, unless every node is to keep its own for derivatives to read. In 32 bits,
 * where rounding only steers a search, numbers are folded into their neighbours' weights, unless
 * the tree is to be rounded `asWritten`.
 */
export function writeValues(
  program: Program,
  tree: Tree,
  variables: Variables,
  result: Place,
  storage: 'stack' | 'asWritten' | 'keepAll' | Reuse,
): void {
  const { nodes, values, vocabulary } = tree;
  const { places, weights } = tape;
  const routines = routinesOf(vocabulary);
  const reuse = typeof storage === 'string' ? undefined : storage;
  const keepsAll = storage === 'keepAll';
  const folds = !keepsAll && storage !== 'asWritten' && program.machine.precision === 32;
  const root = nodes.length - 1;
  let top = 0;
  let held = 0;
  for (let at = 0; at <= root; at++) {
    const node = nodes[at];
    floors[top] = held;
    if (reuse !== undefined && reuse.knownUpTo[at] >= 0) {
      at = reuse.knownUpTo[at];
      places[at] = reuse.columns[at];
      weights[at] = 1;
    } else if (kindOf(node) === CONSTANT) {
      places[at] = NOWHERE;
      weights[at] = values[at];
    } else if (kindOf(node) === VARIABLE) {
      places[at] = variables.places[indexOf(node)];
      weights[at] = values[at] * variables.scales[indexOf(node)];
    } else {
      const { arity, value } = routines[indexOf(node)];
      top -= arity;
      const hasNumber = arity === 2 && (places[waiting[top]] === NOWHERE || places[at - 1] === NOWHERE);
      if (
        folds &&
        hasNumber &&
        at < root &&
        folded(vocabulary.functions[indexOf(node)], waiting[top], at - 1, at)
      ) {
        if (reuse !== undefined) reuse.columns[at] = NOWHERE;
      } else {
        for (let index = top; index < top + arity; index++)
          program.operand(places[waiting[index]], weights[waiting[index]]);
        const column = at === root ? result : (reuse?.columns[at] ?? NOWHERE);
        held = floors[top];
        places[at] = program.map(value, column === NOWHERE ? program.slot(keepsAll ? at : held++) : column);
        weights[at] = 1;
      }
    }
    waiting[top++] = at;
  }
  if (root === 0) program.operand(places[0], weights[0]).map(copy, result);
}
