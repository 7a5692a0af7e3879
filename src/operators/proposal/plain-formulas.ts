import { apply, constant, variable } from '../../encoding/build.js';
import type { Primitive } from '../../encoding/primitive.js';
import { primitives } from '../../encoding/primitives.js';
import type { Tree } from '../../encoding/tree.js';
import { vocabulary } from '../../encoding/vocabulary.js';
import { outputs } from '../../evaluation/outputs.js';
import type { TreeSpace } from '../tree-space.js';

const { add, sub, mul, div, pow, exp, log, sin, cos, tanh } = primitives;

/** A formula with its values on some rows. Its tree is made only if it is wanted. */
interface Plain {
  readonly values: Float64Array;
  readonly calls: number;
  readonly isPower: boolean;
  tree(): Tree;
}

/** Sees each formula once. The values are valid only during the call. */
export type Visitor = (values: Float64Array, steps: number, tree: () => Tree) => void;

const POWERS = [-1, 2, 0.5, 1.5];
const MOST_CALLS = 2;
const MOST_STEPS = 11;
const ONE_INPUT = vocabulary(['x']);

function combine(primitive: Primitive, a: Float64Array, b: Float64Array, into: Float64Array): void {
  if (primitive === add) for (let row = 0; row < a.length; row++) into[row] = a[row] + b[row];
  else if (primitive === sub) for (let row = 0; row < a.length; row++) into[row] = a[row] - b[row];
  else if (primitive === mul) for (let row = 0; row < a.length; row++) into[row] = a[row] * b[row];
  else for (let row = 0; row < a.length; row++) into[row] = a[row] / b[row];
}

export const raised = (tree: Tree, exponent: number): Tree =>
  apply(pow, tree, constant(tree.vocabulary, exponent, { fixed: true }));

/** Visits up to `count` formulas in the columns, 1 and 2, the shortest first. Of those with equal values it takes the first. */
export function visitPlainFormulas(
  space: TreeSpace,
  columns: readonly Float64Array[],
  count: number,
  visit: Visitor,
): void {
  const { length: rows } = columns[0];
  const allowed = (primitive: Primitive) => space.functions.includes(primitive);
  const levels: Plain[][] = [[]];
  const seen = new Set<number>();
  const scratch = new Float64Array(rows);
  let store = new Float64Array(0);

  function offer(values: Float64Array, calls: number, isPower: boolean, tree: () => Tree): void {
    let key = 0;
    for (let row = 0; row < rows; row++) key += values[row] / (row + 1.5);
    if (seen.size >= count || !Number.isFinite(Math.fround(key)) || seen.has(Math.fround(key))) return;
    seen.add(Math.fround(key));
    const steps = levels.length - 1;
    visit(values, steps, tree);
    // What comes this late could be part of nothing more.
    if (4 * seen.size > count) return;
    if (store.length < rows) store = new Float64Array(1024 * rows);
    store.set(values);
    levels[steps].push({ values: store.subarray(0, rows), calls, isPower, tree });
    store = store.subarray(rows);
  }

  /** One pass of the kernel serves them all. */
  function offerEach(parts: readonly Plain[], wrap: (tree: Tree) => Tree, isPower: boolean): void {
    const all = new Float64Array(parts.length * rows);
    for (const [at, { values }] of parts.entries()) all.set(values, at * rows);
    const results = outputs(wrap(variable(ONE_INPUT, 'x')), [all], all.length);
    for (const [at, part] of parts.entries())
      offer(results.subarray(at * rows, (at + 1) * rows), part.calls + Number(!isPower), isPower, () =>
        wrap(part.tree()),
      );
  }

  levels.push([]);
  for (const value of [1, 2])
    offer(scratch.fill(value), 0, true, () => constant(space.vocabulary, value, { fixed: true }));
  for (const [at, values] of columns.entries()) {
    const tree = () => variable(space.vocabulary, space.vocabulary.variables[at]);
    offer(values, 0, false, tree);
    offer(
      values.map((value) => 1 / value),
      0,
      false,
      () => raised(tree(), -1),
    );
  }
  while (4 * seen.size <= count && levels.length <= MOST_STEPS) {
    const steps = levels.push([]) - 1;
    const inner = levels[steps - 1].filter(
      ({ values }) => values[0] !== values[rows - 1] || values[0] !== values[1],
    );
    for (const exponent of POWERS)
      offerEach(
        inner.filter(({ isPower }) => !isPower),
        (tree) => raised(tree, exponent),
        true,
      );
    for (const primitive of [exp, log, sin, cos, tanh].filter(allowed))
      offerEach(
        inner.filter(({ calls }) => calls === 0),
        (tree) => apply(primitive, tree),
        false,
      );
    const joiners = [add, sub, mul, div].filter(allowed);
    for (let left = 1; left < steps - 1; left++)
      for (const a of levels[left])
        for (const b of levels[steps - 1 - left]) {
          if (a.calls + b.calls > MOST_CALLS || seen.size >= count) continue;
          for (const primitive of joiners) {
            if (primitive.commutative && 2 * left > steps - 1) continue;
            combine(primitive, a.values, b.values, scratch);
            offer(scratch, a.calls + b.calls, false, () => apply(primitive, a.tree(), b.tree()));
          }
        }
  }
}
