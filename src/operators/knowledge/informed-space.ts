import { apply, constant } from '../../encoding/build.js';
import { packTrees } from '../../encoding/pack.js';
import { primitives } from '../../encoding/primitives.js';
import type { Tree } from '../../encoding/tree.js';
import { parametersOf } from '../../evaluation/parameters.js';
import type { Random } from '../../random/random.js';
import { admits, type TreeSpace } from '../tree-space.js';
import { mended } from '../units/mend.js';
import type { Knowledge } from './knowledge.js';
import { rulesFor } from './rules.js';

const NODES_PER_NUMBER = 2;

/** The space with rules. Sizes then count the functions' costs, and plain trees have their units mended as they are made. */
export function informedSpace<S extends TreeSpace>(space: S, knowledge: Knowledge): S {
  const laws = rulesFor(knowledge, space);
  const { units, surcharge } = laws;
  const mend =
    units &&
    ((tree: Tree, random: Random) => {
      // The outer scale can carry a unit too.
      if (units.isConsistent(apply(primitives.mul, constant(space.vocabulary, 2), tree))) return tree;
      const child = mended(tree, space, units, random.pick(units.bases));
      return admits(space, child) ? child : tree;
    });
  // With units a law needs few numbers, and the front must not lose it to a shorter curve with more.
  const numbersIn = (tree: Tree) => (units && !space.isWhole ? parametersOf(tree, true).length : 0);
  const size = (tree: Tree) => space.size(tree) + surcharge(tree) + NODES_PER_NUMBER * numbersIn(tree);
  return { ...space, laws, size, mend: space.pack === packTrees ? mend : undefined };
}
