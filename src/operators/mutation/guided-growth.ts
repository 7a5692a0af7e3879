import { simplify } from '../../encoding/algebra/simplify.js';
import { apply } from '../../encoding/build.js';
import { primitives } from '../../encoding/primitives.js';
import { rootOf, splice, subtree } from '../../encoding/subtrees.js';
import { project } from '../../evaluation/screening/projection.js';
import { sensitivity } from '../../evaluation/screening/sensitivity.js';
import { normalise, productOf } from '../../evaluation/screening/vectors.js';
import { named } from '../named.js';
import { libraryOf, someOf } from '../proposal/library.js';
import { Climber, columnMeter, treeOf } from '../proposal/term.js';
import { admits } from '../tree-space.js';
import { rescaled } from './neutral-growth.js';
import type { TreeMutation } from './tree-mutation.js';

const { add, mul } = primitives;
const SENSITIVITY_PASSES = 3;
const SAMPLE_SIZES = [256, 1024];
/** So small that the child computes what its parent did, yet `simplify` keeps the term. */
const TINY = 1e-9;

/**
 * As `neutralGrowth`, but it chooses the new term. A subtree's derivative tells what adding a term
 * there would do to each row, so a hundred candidates can be ranked without tuning any.
 */
export const guidedGrowth = (): TreeMutation =>
  named('guidedGrowth', (tree, context, random) => {
    const { space } = context;
    if (![add, mul].every((needed) => space.functions.includes(needed))) return tree;
    const library = libraryOf(context);
    const { screen, one, variables, monomials, bare, shapes, spare } = library;
    const { data } = screen.evaluator;
    const rows = data.sample(random.pick(SAMPLE_SIZES), random, screen.rows);
    const at = random.chance(0.15) ? rootOf(tree) : random.below(tree.nodes.length);
    const { output, value, slope } = sensitivity(screen, tree, at, rows, spare);
    const rootWeights = screen.read(data.rootWeights, rows);
    const scaling = productOf(slope, value);
    const fit = project(screen.read(data.standardTarget, rows), [
      rootWeights,
      productOf(rootWeights, output),
      scaling,
    ]);
    screen.aim(fit, rows);

    const multiplies = random.chance(0.4);
    const column = multiplies ? scaling : slope;
    const atoms = [
      one,
      ...someOf(variables, 50, random),
      ...someOf(monomials, 20, random),
      ...someOf(bare, 15, random),
      ...someOf(shapes, 30, random),
    ];
    const climber = new Climber(library, rows, atoms, columnMeter(context, rows));
    const { term, saving } = climber.climb(
      { powers: new Map(), scale: normalise(column), column },
      random.between(1, 3),
    );
    context.spend(SENSITIVITY_PASSES * data.share(rows));
    if (!(saving > -3)) return tree;

    const step = simplify(treeOf(space, TINY / term.scale, term.powers), { functions: space.functions });
    const old = subtree(tree, at);
    const grown = multiplies ? rescaled(old, step, space, random) : apply(add, old, step);
    const child = splice(tree, at, grown);
    return admits(space, child) ? child : tree;
  });
