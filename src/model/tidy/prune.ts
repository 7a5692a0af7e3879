import { apply, constant } from '../../encoding/build.js';
import { printedSize } from '../../encoding/format.js';
import { primitives } from '../../encoding/primitives.js';
import { childrenAt, lengthAt, splice, subtree } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import { tuneConstants } from '../../evaluation/least-squares.js';
import { leastSquaresLine } from '../../evaluation/metrics.js';
import { outputs } from '../../evaluation/outputs.js';
import { spreadOf } from '../../evaluation/statistics.js';
import { lowest } from '../../math/lowest.js';
import { Random } from '../../random/random.js';
import type { Judge, Verdict } from '../judge.js';
import { pinned } from './snap.js';
import type { Workshop } from './workshop.js';

/** A constant that lies more standard errors from 0 than this is not worth trying without. */
const CLEARLY_NOT_ZERO = 6;
const TRIAL_ROWS = 128;
const MOST_REFITS = 5;
/** About what a node costs to state. */
const NATS_PER_NODE = 3;

/** The tree without each constant that could be 0, the likeliest first. */
function withoutTerms(verdict: Verdict, mostErrors: number): Tree[] {
  const { parameters, matrix } = verdict.covariance;
  return parameters
    .map((at, index) => ({
      index,
      z: Math.abs(verdict.tree.values[at]) / Math.sqrt(matrix[index * (parameters.length + 1)]),
    }))
    .filter(({ z }) => z < mostErrors)
    .sort((a, b) => a.z - b.z)
    .slice(0, MOST_REFITS)
    .map(({ index }) => pinned(verdict, index, 0));
}

/** The tree with each subtree in turn replaced by its mean, or by the line through a part of it. */
function shortcuts({ evaluator: { problem, data } }: Judge, tree: Tree): { tree: Tree; saved: number }[] {
  const rows = data.order.subarray(0, TRIAL_ROWS);
  const columns = problem.inputs.map(({ values }) => Float64Array.from(rows, (row) => values[row]));
  const parts = Array.from(tree.nodes, (_, at) => subtree(tree, at));
  const values = parts.map((part) => outputs(part, columns, rows.length));
  const number = (value: number) => constant(tree.vocabulary, value);
  return parts.flatMap((_, at) => {
    const { mean, deviation } = spreadOf(values[at]);
    if (!(deviation > 0)) return [];
    const children = childrenAt(tree, at);
    const lines = [...children, ...children.flatMap((child) => childrenAt(tree, child))].flatMap((inner) => {
      const { slope, intercept } = leastSquaresLine(values[inner], values[at]);
      const isClose = Math.abs(slope) * spreadOf(values[inner]).deviation > 0.9 * deviation;
      // Adding or multiplying by a number is a line already.
      const isLine =
        lengthAt(tree, at) - lengthAt(tree, inner) === 2 &&
        Math.abs(slope) * spreadOf(values[inner]).deviation > (1 - 1e-14) * deviation;
      if (!isClose || isLine) return [];
      const line = apply(
        primitives.add,
        apply(primitives.mul, number(slope), parts[inner]),
        number(intercept),
      );
      return [{ tree: splice(tree, at, line), saved: lengthAt(tree, at) - lengthAt(tree, inner) }];
    });
    return [{ tree: splice(tree, at, number(mean)), saved: lengthAt(tree, at) }, ...lines];
  });
}

/** The shortcuts that lose little on a few rows, the most promising first. */
function promisingShortcuts({ judge, tree }: Verdict, slack: number): Tree[] {
  const { evaluator, criterion, likelihood } = judge;
  const rows = evaluator.data.sample(TRIAL_ROWS, new Random(0));
  const trial = (one: Tree, goal: number) =>
    tuneConstants(evaluator, one, criterion, { iterations: 3, rows, tolerance: 1e-3, goal, damping: 1e-6 });
  const { error } = trial(tree, Infinity).score;
  // A near miss of an exact fit may need only more steps.
  const enough = Math.max(error, 1e-9 * evaluator.baseline(criterion.loss));
  return shortcuts(judge, tree)
    .map(({ tree: shorter, saved }) => {
      const tuned = trial(shorter, slack < Infinity ? 4 * enough : Infinity);
      const lost =
        (likelihood.nats(Math.max(tuned.score.error, enough)) - likelihood.nats(enough)) *
        evaluator.data.share(rows);
      return {
        tree: tuned.tree,
        price: lost - NATS_PER_NODE * saved * Math.sqrt(evaluator.data.share(rows)),
      };
    })
    .filter(({ price }) => price < slack)
    .sort((a, b) => a.price - b.price)
    .slice(0, MOST_REFITS)
    .map((shortcut) => shortcut.tree);
}

function firstBetter(verdict: Verdict, trees: readonly Tree[], workshop: Workshop): Verdict | undefined {
  const { descriptionLength } = verdict;
  for (const tree of trees) {
    const next = workshop.isLate() ? undefined : workshop.settle(tree, descriptionLength);
    if (next && next.nats < descriptionLength && next.descriptionLength < descriptionLength - 0.1)
      return next;
  }
  return undefined;
}

/** Drops one term that the data does not support. */
export const withTermDropped = (verdict: Verdict, workshop: Workshop): Verdict | undefined =>
  firstBetter(verdict, withoutTerms(verdict, CLEARLY_NOT_ZERO), workshop);

/** Replaces one subtree by something simpler that the data cannot tell from it. */
export const withShortcut = (verdict: Verdict, workshop: Workshop): Verdict | undefined =>
  firstBetter(verdict, promisingShortcuts(verdict, 1), workshop);

/** The most accurate formula that is one step smaller, whatever it loses. */
export function cutDown(verdict: Verdict, workshop: Workshop): Verdict | undefined {
  const smaller = [...withoutTerms(verdict, Infinity), ...promisingShortcuts(verdict, Infinity)]
    .map((tree) => workshop.settle(tree))
    .filter((next): next is Verdict => !!next && printedSize(next.tree) < printedSize(verdict.tree));
  return smaller.length > 0 ? lowest(smaller, ({ error }) => error) : undefined;
}
