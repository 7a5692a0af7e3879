import { times } from '../../data/units/units.js';
import { simplify } from '../../encoding/algebra/simplify.js';
import { apply, applyToList, constant, leaf, variable } from '../../encoding/build.js';
import { fold } from '../../encoding/fold.js';
import { isTunable } from '../../encoding/node.js';
import { primitives } from '../../encoding/primitives.js';
import type { Tree } from '../../encoding/tree.js';
import { outputs } from '../../evaluation/outputs.js';
import { rangesOf } from '../../evaluation/ranges.js';
import { memoised } from '../../math/memoised.js';
import { within } from '../candidate.js';
import type { TreeMutation } from '../mutation/tree-mutation.js';
import { named } from '../named.js';
import { sideSpace } from '../side-problem.js';
import { admits, type TreeSpace } from '../tree-space.js';
import { type Basis, timesPowers } from './bases.js';

/** Buckingham's form for one basis: the target is a product of powers, times a function of dimensionless groups. */
function reductionOf(space: TreeSpace, basis: Basis) {
  const { problem, vocabulary, laws } = space;
  const units = laws?.units;
  const own = units && basis.powersOf(units.target);
  if (!own) return undefined;
  const columns = problem.inputs.map(({ values }) => values);
  const valuesOf = (tree: Tree) => outputs(tree, columns, problem.rows);
  const groups = units.inputs.flatMap((unit, at) =>
    basis.members.includes(at)
      ? []
      : timesPowers(
          variable(vocabulary, vocabulary.variables[at]),
          basis.powersOf(times(units.none, unit, -1)) ?? [],
          space,
        ),
  );
  const scale = timesPowers(undefined, own, space);
  const sizes = valuesOf(scale);
  const inputs = groups.map((group, at) => ({ name: `group${at}`, values: valuesOf(group) }));
  const side = sideSpace(
    space,
    inputs,
    problem.target.values.map((value, row) => value / sizes[row]),
    sizes,
  );
  return side && { side, groups, scale };
}

const reductionsIn = memoised((_: TreeSpace) => new Map<Basis, ReturnType<typeof reductionOf>>());

/**
 * Proposes a formula in dimensionless groups, which are fewer than the inputs. It draws one way to form them, and lets
 * `propose` find the function of those. It needs a space with units.
 *
 * @example inGroups(sparseFit())
 */
export const inGroups = (propose: TreeMutation): TreeMutation =>
  named('inGroups', (parent, context, random) => {
    const { space } = context;
    const basis = space.laws?.units && random.pick(space.laws.units.bases);
    const reduction =
      basis && reductionsIn(space).getOrInsertComputed(basis, () => reductionOf(space, basis));
    if (!reduction) return parent;
    const { side, groups, scale } = reduction;
    const found = propose(
      variable(side.vocabulary, random.pick(side.vocabulary.variables), 1),
      within(context, side),
      random,
    );
    const inner = fold<Tree>(found, {
      constant: (value, at) => leaf(space.vocabulary, found.nodes[at], value),
      variable: (index, weight, at) =>
        apply(
          primitives.mul,
          constant(space.vocabulary, weight, { fixed: !isTunable(found.nodes[at]) }),
          groups[index],
        ),
      call: applyToList,
    });
    const positive = rangesOf(space.problem).map(([low]) => low > 0);
    const child = simplify(apply(primitives.mul, scale, inner), { positive, functions: space.functions });
    return admits(space, child) ? child : parent;
  });
