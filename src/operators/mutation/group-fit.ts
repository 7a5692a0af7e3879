import { simplify } from '../../encoding/algebra/simplify.js';
import { primitives } from '../../encoding/primitives.js';
import { tuneConstants } from '../../evaluation/least-squares.js';
import { ln } from '../../evaluation/likelihood.js';
import { squaredError } from '../../evaluation/losses.js';
import { lowest } from '../../math/lowest.js';
import { named } from '../named.js';
import { curvesThrough } from '../proposal/curves.js';
import { libraryOf } from '../proposal/library.js';
import { Logs } from '../proposal/logs.js';
import { GroupSearch } from '../proposal/power-group.js';
import { columnMeter } from '../proposal/term.js';
import { admits } from '../tree-space.js';
import type { TreeMutation } from './tree-mutation.js';

const { add, mul } = primitives;
const SAMPLE_SIZES = [512, 1024];
const MOST_INPUTS = 10;
/** A smooth curve that leaves this many times the parent's error is not the law. */
const TOLERANCE = { ofParent: 3, ofTarget: 0.002 };
const TUNING = { rows: 4096, iterations: 7, tolerance: 1e-4, goal: Infinity };
const NATS_PER_NODE = 2;
const SCREENING_PASSES = 1000;
const SCALED_SQUARES = { loss: squaredError, scaled: true };

/**
 * Proposes a product of powers times a function of another such product, which is the form of any
 * law with one dimensionless group. It finds the exponents with a flexible curve in the function's
 * place, and then has only a function of one variable to look for. It needs positive inputs.
 */
export const groupFit = (): TreeMutation =>
  named('groupFit', (parent, context, random) => {
    const { space } = context;
    const library = libraryOf(context);
    const { screen, logarithms, positive } = library;
    const { evaluator } = screen;
    const { data } = evaluator;
    const isPossible = logarithms.length > 0 && logarithms.length <= MOST_INPUTS;
    if (!isPossible || ![add, mul].every((needed) => space.functions.includes(needed))) return parent;

    const rows = { from: 0, to: Math.min(random.pick(SAMPLE_SIZES), screen.rows) };
    const { centred } = new Logs(library, rows);
    const spend = columnMeter(context, rows);
    const { y } = screen.levelledTarget(rows);
    const searchWith = (weights: Float64Array) => new GroupSearch(centred, weights, y, spend);
    const plain = searchWith(screen.read(data.rootWeights, rows));
    const { a, fitted } = plain.powerLaw();
    // Without noise, small values say as much about the law as large ones.
    const search = random.chance(0.5)
      ? plain
      : searchWith(plain.weights.map((root, row) => root / (Math.abs(fitted[row]) + 0.1)));
    const { error } = evaluator.score(parent, SCALED_SQUARES, rows);
    const found = search.group(a, TOLERANCE.ofParent * error + TOLERANCE.ofTarget, random);
    if (!found) return parent;

    const sample = data.sample(TUNING.rows, random);
    const tuned = curvesThrough(space, library, found, search.weights).flatMap((curve) => {
      const tree = simplify(curve, { positive, functions: space.functions });
      return admits(space, tree)
        ? tuneConstants(evaluator, tree, SCALED_SQUARES, { ...TUNING, rows: sample })
        : [];
    });
    context.spend(
      tuned.reduce(
        (sum, { passes }) => sum + passes * data.share(sample),
        SCREENING_PASSES * data.share(rows),
      ),
    );
    const count = Math.min(sample.to - sample.from, space.problem.rows);
    return tuned.length === 0
      ? parent
      : lowest(
          tuned,
          ({ tree, score }) => (count / 2) * ln(score.error + 1e-12) + NATS_PER_NODE * tree.nodes.length,
        ).tree;
  });
