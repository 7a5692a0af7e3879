import { fold } from '../../encoding/fold.js';
import { spanOf } from '../../encoding/node.js';
import { portable } from '../../encoding/portable.js';
import type { Primitive } from '../../encoding/primitive.js';
import { primitives } from '../../encoding/primitives.js';
import type { Tree } from '../../encoding/tree.js';
import { applied, scaled } from '../../evaluation/intervals.js';
import { rangesOf } from '../../evaluation/ranges.js';
import { chebyshevDegree, HIGHEST_DEGREE } from '../../math/chebyshev.js';
import type { Interval } from '../../math/interval.js';
import type { Objective } from '../stages/evaluate.js';
import type { TreeSpace } from '../tree-space.js';

/** The nodes of all subtrees together, which favours flat trees (Smits and Kotanchek 2005). */
export const expressionalComplexity =
  (): Objective<Tree, TreeSpace> =>
  ({ nodes }) =>
    nodes.reduce((sum, node) => sum + spanOf(node), 0);

interface Part {
  readonly range: Interval;
  readonly order: number;
}

const { add, sub, mul, div, pow } = primitives;

function orderOf(primitive: Primitive, args: readonly Part[]): number {
  const [a, b] = args;
  const through = (curve: (x: number) => number, { range, order }: Part) =>
    order && order * chebyshevDegree(curve, range);
  const highest = Math.max(...args.map(({ order }) => order));
  if (args.length === 1) return through(portable(primitive), a);
  if (primitive === add || primitive === sub) return highest;
  if (primitive === mul) return a.order + b.order;
  if (primitive === div) return a.order + through((x) => 1 / x, b);
  if (primitive === pow && b.order === 0) return through((x) => portable(pow)(x, b.range.low), a);
  if (primitive === pow && a.order === 0) return through((x) => portable(pow)(a.range.low, x), b);
  return highest * HIGHEST_DEGREE;
}

/**
 * The degree of a polynomial that follows the tree over the inputs' ranges, built up from each function's
 * Chebyshev approximation (Vladislavleva, Smits and den Hertog 2009). A constant has 0, and a variable 1.
 */
export const orderOfNonlinearity =
  (): Objective<Tree, TreeSpace> =>
  (tree, { space }) => {
    const ranges = rangesOf(space.problem);
    return fold<Part>(tree, {
      constant: (value) => ({ range: scaled(value, 1, 1), order: 0 }),
      variable: (index, weight) => ({ range: scaled(weight, ...ranges[index]), order: 1 }),
      call: (primitive, args) => ({
        range: applied(
          primitive,
          args.map(({ range }) => range),
          0,
        ),
        order: orderOf(primitive, args),
      }),
    }).order;
  };
