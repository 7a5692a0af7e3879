import { isPure, times, type Unit, type Units } from '../../data/units/units.js';
import { applyToList, constant, leaf } from '../../encoding/build.js';
import { fold } from '../../encoding/fold.js';
import { CONSTANT, kindOf } from '../../encoding/node.js';
import type { Tree } from '../../encoding/tree.js';
import type { TreeSpace } from '../tree-space.js';
import { type Basis, timesPowers } from './bases.js';
import { isAlike, isPower, powersFor } from './dimensions.js';

interface Part {
  readonly tree: Tree;
  readonly unit: Unit;
}

/**
 * The tree with each part that has the wrong unit multiplied by the product of the basis that puts it right. So a
 * new term, or a function's argument, becomes a dimensionless group. What the basis cannot mend stays as it is.
 */
export function mended(tree: Tree, space: TreeSpace, { inputs, target, none }: Units, basis: Basis): Tree {
  const { vocabulary, nodes, values } = tree;
  function converted(part: Part, unit: Unit): Tree {
    const lack = times(unit, part.unit, -1);
    const powers = isPure(lack) ? undefined : basis.powersOf(lack);
    return powers ? timesPowers(part.tree, powers, space, true) : part.tree;
  }
  const root = fold<Part>(tree, {
    constant: (_, at) => ({ tree: leaf(vocabulary, nodes[at], values[at]), unit: none }),
    variable: (index, _, at) => ({ tree: leaf(vocabulary, nodes[at], values[at]), unit: inputs[index] }),
    call(primitive, parts) {
      const [first, second] = parts;
      if (isAlike(primitive)) {
        const { unit } = first.tree.nodes.length >= second.tree.nodes.length ? first : second;
        return {
          tree: applyToList(
            primitive,
            parts.map((part) => converted(part, unit)),
          ),
          unit,
        };
      }
      // Tuning the exponent of a quantity would change its unit.
      const isFixed =
        isPower(primitive) &&
        !isPure(first.unit) &&
        second.tree.nodes.length === 1 &&
        kindOf(second.tree.nodes[0]) === CONSTANT;
      const exponent = isFixed ? Math.round(12 * second.tree.values[0]) / 12 : 0;
      const powers = powersFor(primitive, exponent);
      const args = parts.map((part, at) => (powers[at] === 0 ? converted(part, none) : part.tree));
      return {
        tree: applyToList(
          primitive,
          isFixed ? [args[0], constant(vocabulary, exponent, { fixed: true })] : args,
        ),
        unit: parts.reduce((all, part, at) => times(all, part.unit, powers[at]), none),
      };
    },
  });
  return converted(root, target);
}
