import { apply, constant } from '../../encoding/build.js';
import type { Primitive } from '../../encoding/primitive.js';
import { primitives } from '../../encoding/primitives.js';
import type { Tree } from '../../encoding/tree.js';
import { ln } from '../../evaluation/likelihood.js';
import { scalarFunction } from '../../math/scalar.js';
import type { TreeSpace } from '../tree-space.js';

/** A function g of the target, such that g(y) may be a short sum where y is not. */
export interface Link {
  readonly of: (y: number) => number;
  /** 1 / g′(y): what a unit of error in g(y) is worth in y. */
  readonly worth: (y: number) => number;
  readonly undo: (sum: Tree) => Tree;
  readonly needs: readonly Primitive[];
  /** Otherwise it takes only targets above 0. */
  readonly takesAnySign?: boolean;
}

const { div, sqrt, exp, log, square } = primitives;
const reciprocal = (tree: Tree): Tree => apply(div, constant(tree.vocabulary, 1, { fixed: true }), tree);

export const IDENTITY: Link = {
  of: (y) => y,
  worth: () => 1,
  undo: (sum) => sum,
  needs: [],
  takesAnySign: true,
};
export const LOGARITHM: Link = { of: ln, worth: (y) => y, undo: (sum) => apply(exp, sum), needs: [exp] };

const LINKS: readonly Link[] = [
  LOGARITHM,
  { of: (y) => 1 / y, worth: (y) => -y * y, undo: reciprocal, needs: [div] },
  { of: (y) => y * y, worth: (y) => 0.5 / y, undo: (sum) => apply(sqrt, sum), needs: [sqrt] },
  {
    of: (y) => 1 / (y * y),
    worth: (y) => -0.5 * y * y * y,
    undo: (sum) => reciprocal(apply(sqrt, sum)),
    needs: [div, sqrt],
  },
  { of: Math.sqrt, worth: (y) => 2 * Math.sqrt(y), undo: (sum) => apply(square, sum), needs: [] },
  {
    of: (y) => 1 / Math.sqrt(y),
    worth: (y) => -2 * y * Math.sqrt(y),
    undo: (sum) => reciprocal(apply(square, sum)),
    needs: [div],
  },
];

/** The links that the space can undo. */
export const linksIn = ({ functions }: TreeSpace): Link[] =>
  LINKS.filter(({ needs }) => needs.every((needed) => functions.includes(needed)));

const exponential = scalarFunction(1, exp.kernel);
/** Beyond this, in natural units, a few rows would hold all of the antilogarithm. */
const WIDEST_SPAN = 40;

/** For a target that is itself a logarithm, as levels and magnitudes are. It is `level` times `y`. */
export function antilogarithms({ functions }: TreeSpace, y: Float64Array, level: number): Link[] {
  const [low, high] = [Math.min(...y), Math.max(...y)];
  return [1, -1, Math.LN10, -Math.LN10]
    .map((base) => base * level)
    .filter((rate) => functions.includes(log) && Math.abs(rate) * (high - low) < WIDEST_SPAN)
    .map((rate) => {
      const of = (value: number) => exponential(rate * (value - (low + high) / 2));
      const undo = (sum: Tree) => apply(log, sum);
      return { of, worth: (value) => 1 / (rate * of(value)), undo, needs: [log], takesAnySign: true };
    });
}
