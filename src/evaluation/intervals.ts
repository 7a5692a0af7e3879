import { CONSTANT, FUNCTION, indexOf, kindOf, spanOf, VARIABLE } from '../encoding/node.js';
import { portable } from '../encoding/portable.js';
import type { Primitive } from '../encoding/primitive.js';
import type { Tree } from '../encoding/tree.js';
import { between, type HazardKind, type Interval, interval, isBounded, UNBOUNDED } from '../math/interval.js';

/** The least and greatest value of each variable, by its index. */
export type Ranges = readonly (readonly [low: number, high: number])[];

/** A node that may have a pole or be undefined. Overflow counts as a pole. */
export interface Hazard {
  /** The position of a function, or else of a leaf that is itself not finite. */
  readonly at: number;
  readonly kind: HazardKind;
}

export interface Enclosure {
  readonly low: number;
  readonly high: number;
  readonly hazards: readonly Hazard[];
}

/** The most boxes that `hazardsIn` looks at for each hazard. */
const MAX_BOXES = 256;

/** Applies a function to the intervals that stand on the stack from `first` on. */
export function applied(primitive: Primitive, stack: readonly Interval[], first: number): Interval {
  const { arity, definition } = primitive;
  if (definition) {
    const args = stack.slice(first, first + arity).map(({ low, high }) => [low, high] as const);
    const { low, high, hazards } = enclosure(definition.body, args);
    return interval(low, high, hazards[0]?.kind);
  }
  if (!primitive.interval) return UNBOUNDED;
  const a = stack[first];
  const b = stack[first + arity - 1];
  const result = primitive.interval(portable(primitive), a, b);
  // An infinity is charged to the node that makes it, and not to those that pass it on.
  const isPole = !isBounded(result) && !result.hazard && isBounded(a) && isBounded(b);
  return isPole ? interval(result.low, result.high, 'pole') : result;
}

export function scaled(weight: number, low: number, high: number): Interval {
  if (Number.isNaN(weight)) return interval(weight, weight, 'undefined');
  const result = between(weight * low, weight * high);
  const isPole = !isBounded(result) && Number.isFinite(low) && Number.isFinite(high);
  return isPole ? interval(result.low, result.high, 'pole') : result;
}

/**
 * Bounds on a tree's values over a box, and the nodes that may misbehave there. It misses no hazard, but
 * takes each use of a variable as independent of the others, and so can raise a false alarm.
 */
export function enclosure({ nodes, values, vocabulary }: Tree, ranges: Ranges): Enclosure {
  const stack: Interval[] = [];
  const hazards: Hazard[] = [];
  let top = 0;
  for (let at = 0; at < nodes.length; at++) {
    const kind = kindOf(nodes[at]);
    const index = indexOf(nodes[at]);
    let result: Interval;
    if (kind === FUNCTION) {
      top -= vocabulary.functions[index].arity;
      result = applied(vocabulary.functions[index], stack, top);
    } else if (kind === CONSTANT) result = scaled(values[at], 1, 1);
    else result = scaled(values[at], ranges[index][0], ranges[index][1]);
    if (result.hazard) hazards.push({ at, kind: result.hazard });
    stack[top++] = result;
  }
  return { low: stack[0].low, high: stack[0].high, hazards };
}

/** Cuts a box across the variable under the hazard that has been cut least: at 0, where signs turn, or halfway. */
function halves({ nodes }: Tree, { at }: Hazard, box: Ranges, whole: Ranges): Ranges[] {
  const share = (index: number) => (box[index][1] - box[index][0]) / (whole[index][1] - whole[index][0]);
  const variables = nodes
    .subarray(at + 1 - spanOf(nodes[at]), at + 1)
    .filter((node) => kindOf(node) === VARIABLE)
    .map(indexOf)
    .filter((index) => share(index) > 0);
  if (variables.length === 0) return [];
  const widest = variables.reduce((best, index) => (share(index) > share(best) ? index : best));
  const [low, high] = box[widest];
  const cut = low < 0 && 0 < high ? 0 : low / 2 + high / 2;
  return [box.with(widest, [low, cut]), box.with(widest, [cut, high])];
}

/** The hazards of `enclosure` that are left when the box is cut into parts, which clears most false alarms. */
export function hazardsIn(tree: Tree, ranges: Ranges): Hazard[] {
  return enclosure(tree, ranges).hazards.flatMap(({ at }) => {
    const boxes = [ranges];
    for (const box of boxes) {
      const hazard = enclosure(tree, box).hazards.find((found) => found.at === at);
      if (!hazard) continue;
      const parts = boxes.length < MAX_BOXES ? halves(tree, hazard, box, ranges) : [];
      if (parts.length === 0) return [hazard];
      boxes.push(...parts);
    }
    return [];
  });
}
