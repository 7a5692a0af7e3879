import { indexOf, kindOf, MAX_SPAN, spanOf, VARIABLE } from '../encoding/node.js';
import type { Tree } from '../encoding/tree.js';
import type { Vocabulary } from '../encoding/vocabulary.js';
import { memoised } from '../math/memoised.js';
import { mul } from '../math/term.js';
import { tape, type Variables } from './forward.js';
import { NOWHERE, type Place } from './machine/instruction.js';
import type { Program } from './machine/program.js';
import { mapping } from './machine/routine.js';
import { routinesOf } from './primitive-routines.js';

const product = mapping(2, mul);

/**
 * The derivative by each wanted node, for the tree that was last written: the column at its place
 * times its weight. Constant factors gather in the weight, so sums and scalings cost no instruction.
 */
export const adjoints = { places: new Int32Array(MAX_SPAN), weights: new Float64Array(MAX_SPAN) };

/** How many wanted nodes lie before each position. */
const wantedBefore = new Int32Array(MAX_SPAN + 1);
const inputs: number[] = [];

/** The cells that `writeDerivatives` may use for each node. */
export const derivativeCells = memoised(
  ({ functions }: Vocabulary) => Math.max(...functions.map(({ arity }) => arity)) + 6,
);

/**
 * Writes reverse-mode differentiation after `writeValues` has kept all values. `seed` is the
 * derivative of the result by the tree's value, and `wanted` lists the leaves, in rising order,
 * whose values it is differentiated by. It takes up to a slot for each node from `firstSlot` on.
 */
export function writeDerivatives(
  program: Program,
  tree: Tree,
  variables: Variables,
  wanted: readonly number[],
  seed: Place,
  firstSlot: number,
): void {
  const { nodes } = tree;
  const { places, weights } = adjoints;
  const routines = routinesOf(tree.vocabulary);
  for (let at = 0, count = 0; at <= nodes.length; at++) {
    wantedBefore[at] = count;
    if (wanted[count] === at) count++;
  }
  const isNeeded = (at: number) => wantedBefore[at + 1] > wantedBefore[at + 1 - spanOf(nodes[at])];

  places[nodes.length - 1] = seed;
  weights[nodes.length - 1] = 1;
  for (let at = nodes.length - 1; at >= 0; at--) {
    if (!isNeeded(at)) continue;
    const node = nodes[at];
    if (kindOf(node) === VARIABLE) {
      places[at] = program
        .operand(places[at])
        .operand(tape.places[at])
        .map(product, program.slot(firstSlot + at));
      weights[at] *= variables.scales[indexOf(node)];
    }
    if (spanOf(node) === 1) continue;

    const { arity, slopes } = routines[indexOf(node)];
    inputs[0] = at;
    for (let index = arity, child = at - 1; index > 0; index--, child -= spanOf(nodes[child]))
      inputs[index] = child;
    for (let index = 0; index < arity; index++) {
      const child = inputs[index + 1];
      if (!isNeeded(child)) continue;
      const slope = slopes[index];
      const slot = program.slot(firstSlot + child);
      places[child] = places[at];
      weights[child] = weights[at];
      if (slope.kind === 'constant') weights[child] *= slope.value;
      else if (slope.kind === 'input') {
        const factor = inputs[slope.input];
        weights[child] *= tape.weights[factor];
        if (tape.places[factor] !== NOWHERE) {
          places[child] = program.operand(places[at]).operand(tape.places[factor]).map(product, slot);
        }
      } else {
        program.operand(places[at]);
        for (const input of slope.inputs)
          program.operand(tape.places[inputs[input]], tape.weights[inputs[input]]);
        places[child] = program.map(slope.routine, slot);
      }
    }
  }
}
