import { edited, type Tree } from '../encoding/tree.js';
import { FLOATS } from '../math/float.js';
import { dampedStep } from './damped-step.js';
import type { Evaluator, Score } from './evaluator.js';
import { type Criterion, squaredError } from './losses.js';
import { normalEquations } from './normal-equations.js';
import { parametersOf } from './parameters.js';
import type { Rows } from './training-data.js';

export interface TuningPlan {
  /** The most steps, each with one Jacobian. */
  readonly iterations: number;
  readonly rows: Rows;
  /** A step is not tried if it promises less than this share of the error. */
  readonly tolerance: number;
  /** Tuning ends when even a step that kept its promise would leave the error above this. */
  readonly goal: number;
  /** Takes derivatives by forward differences. */
  readonly numeric?: boolean;
  /** That of the first step. Less suits a start that is close to the optimum. */
  readonly damping?: number;
}

export interface Tuned {
  readonly tree: Tree;
  readonly score: Score;
  /** The passes over the rows, for values and for Jacobians. */
  readonly passes: number;
  readonly jacobians: number;
}

const FIRST_DAMPING = 1e-3;
const DAMPING_AFTER_FAILURE = 30;
const DAMPING_AFTER_SUCCESS = 0.1;
const TRIALS = 4;

/** Levenberg–Marquardt on a tree's constants and weights. The result is never worse than the start. */
export function tuneConstants(
  evaluator: Evaluator,
  start: Tree,
  criterion: Criterion,
  plan: TuningPlan,
): Tuned {
  const { iterations, rows, tolerance, numeric } = plan;
  // For any other loss, a step can gain far more than it promises.
  const goal = criterion.loss === squaredError ? plan.goal : Infinity;
  const parameters = parametersOf(start, criterion.scaled);
  const linearisation = {
    criterion,
    parameters,
    rows,
    numeric,
    isRecorded: evaluator.recording.holds(start, rows),
  };
  const { weight } = evaluator.data.sums(rows.from, rows.to);
  const noise = 4 * FLOATS[evaluator.precision].epsilon;
  let tree = start;
  let score = evaluator.record(tree, criterion, rows, Infinity);
  let passes = 1;
  let jacobians = 0;
  let damping = plan.damping ?? FIRST_DAMPING;
  let improving = parameters.length > 0 && score.slope !== 0;

  for (; jacobians < iterations && improving; jacobians++) {
    const equations = normalEquations(evaluator, tree, score, linearisation);
    passes += numeric ? parameters.length + 1 : 1;
    improving = false;
    for (let trial = 0; trial < TRIALS && !improving; trial++) {
      const { changes, gain } = dampedStep(equations, damping, noise);
      const promise = gain / weight;
      if (!(promise > tolerance * score.error) || score.error - promise > goal) break;
      const moved = edited(tree, (_, values) => {
        for (let index = 0; index < parameters.length; index++) {
          values[parameters[index]] += changes[equations.linear + index];
        }
      });
      const movedScore = evaluator.record(moved, criterion, rows, score.error);
      passes++;
      improving = movedScore.error < score.error;
      damping *= improving ? DAMPING_AFTER_SUCCESS : DAMPING_AFTER_FAILURE;
      if (improving) [tree, score] = [moved, movedScore];
    }
  }
  return { tree, score, passes, jacobians };
}
