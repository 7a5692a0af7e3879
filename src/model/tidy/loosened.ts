import type { Problem } from '../../data/problem.js';
import { isLeaf, isTunable, tunableNode } from '../../encoding/node.js';
import { isExponent, positions } from '../../encoding/subtrees.js';
import { edited, type Tree } from '../../encoding/tree.js';
import { covarianceOf } from '../../evaluation/covariance.js';
import { evaluatorFor } from '../../evaluation/evaluator.js';
import { squaredError } from '../../evaluation/losses.js';
import { memoised } from '../../math/memoised.js';
import { sampleOf } from '../sample.js';

/** A constant whose variance the others raise by more than this only repeats them. */
const MOST_INFLATION = 1e11;
const fewRowsOf = memoised((problem: Problem) => sampleOf(problem, 256));

/**
 * The same formula with its snapped numbers free again, those that became an unwritten 1 too. They
 * came from the data, so intervals must allow for their error. Exponents stay part of the form.
 */
export function loosened(tree: Tree, problem: Problem): Tree {
  const evaluator = evaluatorFor(fewRowsOf(problem), 64);
  function repeatsIn(one: Tree): number {
    const { matrix, alone } = covarianceOf(evaluator, one, squaredError);
    return alone.filter(
      (variance, index) => !(matrix[index * (alone.length + 1)] < MOST_INFLATION * variance),
    ).length;
  }
  const repeats = repeatsIn(tree);
  return positions(tree, (node, at) => isLeaf(node) && !isTunable(node) && !isExponent(tree, at)).reduce(
    (loose, at) => {
      const looser = edited(loose, (nodes) => nodes.set([tunableNode(nodes[at])], at));
      return repeatsIn(looser) > repeats ? loose : looser;
    },
    tree,
  );
}
