import { derivative } from '../encoding/algebra/derivative.js';
import { primitiveAt, variablesRead } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import { Random } from '../random/random.js';
import { InputError } from '../validation/input-error.js';
import { enclosure, hazardsIn, type Ranges } from './intervals.js';
import { outputs } from './outputs.js';

/** A formula, or its first or second derivative by one variable, stays within these limits. */
export interface Shape {
  readonly order: 0 | 1 | 2;
  readonly by: number;
  readonly low: number;
  readonly high: number;
}

const MOST_BOXES = 128;
const PROBES = 64;
/** Of a variable's range, between the three points of a probe. */
const PROBE_STEP = 0.02;
const PROBE_ROUNDING = 1e-9;

/** A derivative says nothing about a step. */
const mayJump = (tree: Tree): boolean =>
  tree.nodes.some((_, at) => {
    const { jumps, definition } = primitiveAt(tree, at) ?? {};
    return jumps || (definition !== undefined && mayJump(definition.body));
  });

/** Cuts the box up until interval arithmetic shows the limits to hold on every part. */
function staysWithin(tree: Tree, whole: Ranges, { low, high }: Shape): boolean {
  const used = variablesRead(tree);
  const boxes = [whole];
  for (const box of boxes) {
    const found = enclosure(tree, box);
    if (found.low >= low && found.high <= high && !found.hazards.some(({ kind }) => kind === 'undefined'))
      continue;
    if (boxes.length > MOST_BOXES || found.high < low || found.low > high || used.length === 0) return false;
    const share = (index: number) =>
      (box[index][1] - box[index][0]) / (whole[index][1] - whole[index][0]) || 0;
    const widest = used.reduce((best, index) => (share(index) > share(best) ? index : best));
    const [from, to] = box[widest];
    const cut = from < 0 && 0 < to ? 0 : from / 2 + to / 2;
    boxes.push(box.with(widest, [from, cut]), box.with(widest, [cut, to]));
  }
  return true;
}

function isProved(tree: Tree, box: Ranges, shape: Shape): boolean {
  let derived = tree;
  for (let order = 0; order < shape.order; order++) {
    if (mayJump(derived) || (order > 0 && hazardsIn(derived, box).length > 0)) return false;
    try {
      derived = derivative(derived, shape.by);
    } catch (error) {
      // It is too long, or has a function that was written in JavaScript.
      if (error instanceof InputError) return false;
      throw error;
    }
  }
  return staysWithin(derived, box, shape);
}

/** Threes of points in a row, half of them on the box's faces, where a shape fails first. */
function probesFor(box: Ranges, { by }: Shape): Float64Array[] {
  const random = new Random(0);
  return box.map(([low, high], index) => {
    const places = Array.from({ length: PROBES }, () => Math.min(Math.max(2 * random.uniform() - 0.5, 0), 1));
    const step = index === by ? PROBE_STEP : 0;
    return Float64Array.from(
      { length: 3 * PROBES },
      (_, at) => low + (high - low) * (places[Math.floor(at / 3)] * (1 - 2 * step) + (at % 3) * step),
    );
  });
}

function isRefuted(tree: Tree, probes: readonly Float64Array[], { order, low, high }: Shape): boolean {
  const values = outputs(tree, probes, 3 * PROBES);
  for (let at = 0; at < values.length; at += 3) {
    const [a, b, c] = [values[at], values[at + 1], values[at + 2]];
    const difference = order === 0 ? b : order === 1 ? c - a : a - 2 * b + c;
    const slack = PROBE_ROUNDING * Math.abs(b);
    if (!(difference >= low - slack && difference <= high + slack)) return true;
  }
  return false;
}

/** Whether a formula is proved to be defined all over a box, and to have these shapes there. A few points weed out most that do not. */
export function shapeProver(shapes: readonly Shape[], box: Ranges): (formula: Tree) => boolean {
  const probes = shapes.map((shape) => probesFor(box, shape));
  return (formula) =>
    !shapes.some((shape, at) => isRefuted(formula, probes[at], shape)) &&
    hazardsIn(formula, box).length === 0 &&
    shapes.every((shape) => isProved(formula, box, shape));
}
