import type { Problem } from '../data/problem.js';
import { FUNCTION, indexOf, isTunable, kindOf, VARIABLE } from '../encoding/node.js';
import { primitives } from '../encoding/primitives.js';
import type { Tree } from '../encoding/tree.js';
import { type Covariance, covarianceOf } from '../evaluation/covariance.js';
import { type Evaluator, evaluatorFor } from '../evaluation/evaluator.js';
import { tuneConstants } from '../evaluation/least-squares.js';
import { type Likelihood, likelihoodOf, ln } from '../evaluation/likelihood.js';
import type { Criterion, Loss } from '../evaluation/losses.js';
import { simpleNumberAt } from './tidy/simple-numbers.js';

/** A free constant could have had any of about this many e-folds of size, over √(2π). */
const PRIOR_WIDTH = 3.2;
const NATS = { operator: 1, call: 2, leaf: 0.7, otherNumber: 6 };
const MOST_ROUNDS = 8;

/** The nats that it takes to state a constant to within its standard error. */
export const natsToState = (value: number, deviation: number): number =>
  Math.max(ln((PRIOR_WIDTH * Math.abs(value)) / deviation) || 0, 1);

/** A tree, with its scale and offset written in, and what the data says of it. */
export class Verdict {
  #covariance: Covariance | undefined;

  constructor(
    readonly judge: Judge,
    readonly tree: Tree,
    readonly error: number,
  ) {}

  get nats(): number {
    return this.judge.likelihood.nats(this.error);
  }

  get covariance(): Covariance {
    this.#covariance ??= covarianceOf(this.judge.evaluator, this.tree, this.judge.criterion.loss);
    return this.#covariance;
  }

  /** The nats that it takes to state the formula, its constants and then the residuals. */
  get descriptionLength(): number {
    if (this.error === Infinity) return Infinity;
    const { nodes, values, vocabulary } = this.tree;
    const { parameters, alone } = this.covariance;
    let total = this.nats;
    for (const [index, at] of parameters.entries()) total += natsToState(values[at], Math.sqrt(alone[index]));
    for (const [at, node] of nodes.entries()) {
      if (kindOf(node) === FUNCTION) {
        total +=
          vocabulary.functions[indexOf(node)].infix ||
          vocabulary.functions[indexOf(node)] === primitives.square
            ? NATS.operator
            : NATS.call;
        continue;
      }
      const isVariable = kindOf(node) === VARIABLE;
      if (isVariable) total += NATS.leaf + ln(vocabulary.variables.length);
      if (isTunable(node)) total += isVariable ? NATS.operator : 0;
      else if (Math.abs(values[at]) !== 1 || !isVariable)
        total += simpleNumberAt(values[at])?.nats ?? NATS.otherNumber;
    }
    return total;
  }
}

/** Weighs finished formulas against one problem, in 64 bits. */
export class Judge {
  readonly evaluator: Evaluator;
  readonly criterion: Criterion;
  readonly likelihood: Likelihood;

  constructor(problem: Problem, loss: Loss) {
    this.evaluator = evaluatorFor(problem, 64);
    this.criterion = { loss, scaled: false };
    this.likelihood = likelihoodOf(this.evaluator, loss);
  }

  assess(tree: Tree): Verdict {
    return new Verdict(this, tree, this.evaluator.score(tree, this.criterion).error);
  }

  /** Tunes the constants to the end, or until they are plainly not going to bring the nats below `goal`. */
  refit(start: Tree, goal = Infinity): Verdict {
    const { evaluator, criterion, likelihood } = this;
    const { rows } = evaluator.problem;
    const plan = {
      iterations: 3,
      rows: evaluator.data.all,
      tolerance: 0.003 / Math.max(rows, 300),
      goal: Infinity,
      damping: 1e-6,
    };
    let verdict = new Verdict(this, start, Infinity);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const { tree, score, jacobians } = tuneConstants(evaluator, verdict.tree, criterion, plan);
      const gain = verdict.nats - likelihood.nats(score.error);
      verdict = new Verdict(this, tree, score.error);
      if (jacobians < plan.iterations || !(gain > 0.003) || verdict.nats - 3 * gain > goal) break;
    }
    return verdict;
  }
}
