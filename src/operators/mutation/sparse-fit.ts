import { simplify } from '../../encoding/algebra/simplify.js';
import { apply, constant } from '../../encoding/build.js';
import { isLeaf } from '../../encoding/node.js';
import { primitives } from '../../encoding/primitives.js';
import { positions, primitiveAt, subtree } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import { leastSquaresLine } from '../../evaluation/metrics.js';
import { normalise, productOf } from '../../evaluation/screening/vectors.js';
import type { Rows } from '../../evaluation/training-data.js';
import type { Random } from '../../random/random.js';
import { named } from '../named.js';
import { type Atom, atomOf, exponentsFor, type Library, libraryOf, someOf } from '../proposal/library.js';
import { antilogarithms, IDENTITY, LOGARITHM, linksIn } from '../proposal/links.js';
import { narrowed } from '../proposal/narrowed.js';
import { stepwise } from '../proposal/stepwise.js';
import { Climber, columnMeter, type Term, treeOf } from '../proposal/term.js';
import { admits, type TreeSpace } from '../tree-space.js';
import type { TreeMutation } from './tree-mutation.js';

const { add, mul, div, pow } = primitives;
const SAMPLE_SIZES = [128, 128, 256, 640];
const LONGEST_PART = 14;
const MOST_TERMS = 24;
/** Inside a root or a reciprocal, a long sum is seldom a law. */
const MOST_LINKED_TERMS = 6;

export interface SparseFitOptions {
  /** Also tunes exponents as real numbers and learns from the parent, at several times the cost. On by default. */
  readonly thorough?: boolean;
}

/** Powers of the parent's sums and calls, whose constants the search has already tuned. */
function partsOf(
  parent: Tree,
  space: TreeSpace,
  { screen, spare }: Library,
  rows: Rows,
  random: Random,
): Atom[] {
  const roots = positions(
    parent,
    (node, at) => !isLeaf(node) && ![mul, div].some((one) => one === primitiveAt(parent, at)),
  );
  const atoms: Atom[] = [];
  for (const at of random.shuffled(roots)) {
    const part = subtree(parent, at);
    if (part.nodes.length > LONGEST_PART) continue;
    const sign = screen.store(part, rows, spare[atoms.length])?.sign ?? 0;
    for (const exponent of exponentsFor(space, sign).filter((one) => Math.abs(one) < 2)) {
      atoms.push(...atomOf(space, screen, [[part, exponent]], rows, spare[atoms.length]));
      if (atoms.length === spare.length) return atoms;
    }
  }
  return atoms;
}

/** The parent's predictions, which have less noise than the target. */
function predictionsOf(
  parent: Tree,
  { screen, spare }: Library,
  target: Float64Array,
  rows: Rows,
): Float64Array {
  if (!screen.store(parent, rows, spare[0])) return target;
  const values = screen.read(spare[0], rows);
  const { slope, intercept } = leastSquaresLine(values, target);
  return values.map((value) => slope * value + intercept);
}

/**
 * Proposes a whole formula: a short sum of products of powers and small functions, fitted by stepwise
 * regression to the target or to its square, root, reciprocal, logarithm or exponential. The parent lends its
 * subtrees as factors. Evolution refines well but seldom hits an exact structure, and this does.
 */
export const sparseFit = ({ thorough = true }: SparseFitOptions = {}): TreeMutation =>
  named('sparseFit', (parent, context, random) => {
    const { space } = context;
    if (![add, mul].every((needed) => space.functions.includes(needed))) return parent;
    const isNarrow = thorough && random.chance(0.35);
    const library = isNarrow ? narrowed(libraryOf(context), parent, random) : libraryOf(context);
    const { screen, one, variables, monomials, bare, shapes, logarithms, positive } = library;
    const { data } = screen.evaluator;
    const rows = data.sample(thorough ? random.pick(SAMPLE_SIZES) : SAMPLE_SIZES[2], random, screen.rows);

    const rootWeights = screen.read(data.rootWeights, rows);
    const { level, y } = screen.levelledTarget(rows);
    const isPositive = y.filter((value) => value > 0).length > 0.7 * y.length;
    const links = isPositive && random.chance(0.9) ? linksIn(space) : antilogarithms(space, y, level);
    const link = links.length > 0 && random.chance(isPositive ? 0.65 : 0.25) ? random.pick(links) : IDENTITY;
    // The link is taken along its tangent at a guess of the truth, so that noise brings no bias.
    const guess =
      link !== IDENTITY && thorough && random.chance(0.5) ? predictionsOf(parent, library, y, rows) : y;
    const isRelative = random.chance(0.25);
    const weights = rootWeights.map((root, row) =>
      link.takesAnySign || guess[row] > 0
        ? (root * link.worth(guess[row])) / (isRelative ? Math.abs(guess[row]) + 0.05 : 1)
        : 0,
    );
    const target = productOf(
      weights,
      guess.map((near, row) => (weights[row] === 0 ? 0 : link.of(near) + (y[row] - near) / link.worth(near))),
    );
    const unit: Term = { powers: new Map(), scale: normalise(weights), column: weights };
    const targetScale = normalise(target);

    const extras = isNarrow
      ? bare
      : [
          () => [],
          () => someOf(bare, 120, random),
          () => [...someOf(bare, 40, random), ...partsOf(parent, space, library, rows, random)],
          () => someOf(shapes, 60, random),
        ][random.weighted([4, 2, 3, 1])]();
    const climber = new Climber(
      library,
      rows,
      [one, ...variables, ...someOf(monomials, 150, random), ...extras],
      columnMeter(context, rows),
    );
    const given =
      link === LOGARITHM && space.functions.includes(pow)
        ? [unit, ...logarithms.map((atom) => climber.times(unit, atom))]
        : random.chance(0.4)
          ? [unit]
          : [];
    const plan = {
      target,
      unit,
      given,
      mostTerms: Math.min(
        link === IDENTITY || random.chance(0.3) ? MOST_TERMS : MOST_LINKED_TERMS,
        climber.count / 3,
      ),
      mostRevised: thorough ? random.between(3, 5) : 3,
      relaxes: thorough,
      mostNodes: 1.5 * space.limits.maxLength,
    };
    const { terms, coefficients } = stepwise(climber, plan, random);

    const trees = terms.map(({ powers, scale }, at) =>
      treeOf(space, (coefficients[at] * targetScale) / scale, powers),
    );
    if (trees.length === 0) return parent;
    const sum = link.undo(trees.reduce((left, right) => apply(add, left, right)));
    const child = simplify(apply(mul, constant(space.vocabulary, level), sum), {
      positive,
      functions: space.functions,
    });
    return admits(space, child) ? child : parent;
  });
