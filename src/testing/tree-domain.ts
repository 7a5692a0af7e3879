import * as fc from 'fast-check';
import type { Problem } from '../data/problem.js';
import { format } from '../encoding/format.js';
import type { Primitive } from '../encoding/primitive.js';
import { depthOf, isWithin } from '../encoding/subtrees.js';
import type { Limits, Tree } from '../encoding/tree.js';
import { foreignSymbol } from '../operators/creation/foreign-symbol.js';
import { type TreeSpace, trees } from '../operators/tree-space.js';
import { arbitraryProblem } from './arbitrary-problem.js';
import { arbitraryLimits, arbitraryPrimitives, arbitraryTree, type LeafOptions } from './arbitrary-tree.js';
import type { Domain, Sample } from './domain.js';
import { printedAs } from './printed.js';
import { isWellFormed } from './well-formed.js';

export interface TreeDomainOptions {
  readonly problems?: fc.Arbitrary<Problem>;
  readonly functions?: fc.Arbitrary<readonly Primitive[]>;
  /** The default leaves, unless you give others, such as `arbitraryLeafOptions()`. */
  readonly leaves?: fc.Arbitrary<LeafOptions>;
  /** A sample's limits are these or, more often, tighter ones that its trees just fit. */
  readonly limits?: fc.Arbitrary<Limits>;
}

/** How far a limit lies beyond the trees. Faults hide where there is little room, or none. */
const slack = fc.oneof(fc.constant(0), fc.nat(3), fc.nat(1000));

const show = (tree: Tree): string =>
  isWellFormed(tree)
    ? format(tree)
    : `a malformed tree, ${fc.stringify({ nodes: tree.nodes, values: tree.values })}`;

/** The limits follow the trees, so a tree that fails at a limit is still there after it has shrunk. */
function tightened(
  space: TreeSpace,
  leaves: LeafOptions,
  genomes: readonly Tree[],
  longer: number,
  deeper: number,
) {
  const limits = {
    maxLength: Math.min(space.limits.maxLength, Math.max(1, ...genomes.map(space.size)) + longer),
    maxDepth: Math.min(space.limits.maxDepth, Math.max(1, ...genomes.map((tree) => depthOf(tree))) + deeper),
  };
  const functions = space.functions.map(({ name }) => name);
  return {
    genomes,
    space: printedAs(
      { ...space, limits },
      () => `trees(${fc.stringify({ functions, ...leaves, ...limits })})`,
    ),
  };
}

/** Expression trees, in spaces of every kind. Narrow it for an operator that needs certain symbols. */
export function treeDomain({
  problems = arbitraryProblem({ rows: fc.integer({ min: 1, max: 8 }) }),
  functions: sets = arbitraryPrimitives(),
  leaves: leafOptions = fc.constant({}),
  limits: loosest = arbitraryLimits(),
}: TreeDomainOptions = {}): Domain<Tree, TreeSpace> {
  const spaces = fc
    .tuple(problems, sets, leafOptions, fc.noShrink(loosest))
    .filter(([{ inputs }, , { frequencies }]) => inputs.length > 0 || frequencies?.constant !== 0)
    .map(([problem, functions, leaves, limits]) => ({
      leaves,
      space: trees({ functions, ...leaves, ...limits })(problem),
    }));
  return {
    show,
    samples: (count): fc.Arbitrary<Sample<Tree, TreeSpace>> =>
      spaces.chain(({ space, leaves }) =>
        fc
          .tuple(slack, slack, fc.array(arbitraryTree(space), { minLength: count, maxLength: count }))
          .map(([longer, deeper, genomes]) => tightened(space, leaves, genomes, longer, deeper)),
      ),
    invariants: {
      'returns a well-formed tree': (tree, { vocabulary }) =>
        tree.vocabulary === vocabulary && isWellFormed(tree),
      'keeps the limits': (tree, { limits }) => !isWellFormed(tree) || isWithin(tree, limits),
      'uses only allowed symbols': (tree, space) => !foreignSymbol(tree, space),
    },
  };
}
