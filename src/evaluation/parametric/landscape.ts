import type { Problem } from '../../data/problem.js';
import { lowest } from '../../math/lowest.js';
import { dampedStep } from '../damped-step.js';
import { type Evaluator, evaluatorFor } from '../evaluator.js';
import { type Loss, squaredError } from '../losses.js';
import { type NormalEquations, normalEquations } from '../normal-equations.js';
import { linearParameters, type Parametric, treeAt, within } from './parametric.js';

/** A value for each parameter, and the error there. */
export interface Point {
  readonly values: readonly number[];
  readonly error: number;
}

const NOISE = 4 * Number.EPSILON;
const FIRST_DAMPING = 1e-3;
const DAMPING_FACTOR = 8;
const TRIALS = 16;
/** A step that gains less than this share of the error is the last. */
const TOLERANCE = 1e-12;

/** A formula's error on a problem, as a function of its parameters. */
export class Landscape {
  readonly evaluator: Evaluator;
  readonly linear: readonly number[];
  /** The passes over the rows so far. */
  passes = 0;

  constructor(
    readonly formula: Parametric,
    readonly problem: Problem,
    readonly loss: Loss,
  ) {
    this.evaluator = evaluatorFor(problem, 64);
    this.linear = linearParameters(formula);
  }

  at(values: readonly number[]): Point {
    this.passes++;
    const criterion = { loss: this.loss, scaled: false };
    return { values, error: this.evaluator.score(treeAt(this.formula, values), criterion).error };
  }

  /** The normal equations in some of the parameters. The derivatives by one parameter's leaves add up. */
  equations(values: readonly number[], chosen: readonly number[], loss = this.loss): NormalEquations {
    const { evaluator, formula } = this;
    const tree = treeAt(formula, values);
    const criterion = { loss, scaled: false };
    const owned = formula.owners.map((owner) => chosen.indexOf(owner));
    const byLeaf = normalEquations(evaluator, tree, evaluator.score(tree, criterion), {
      criterion,
      parameters: formula.leaves.filter((_, index) => owned[index] >= 0),
      rows: evaluator.data.all,
    });
    this.passes += 2;
    const places = [...owned.filter((place) => place >= 0), chosen.length];
    const size = chosen.length + 1;
    const matrix = new Float64Array(size * size);
    for (let row = 0; row < byLeaf.size; row++) {
      for (let column = 0; column < byLeaf.size; column++) {
        matrix[places[row] * size + places[column]] +=
          byLeaf.matrix[Math.max(row, column) * byLeaf.size + Math.min(row, column)];
      }
    }
    return { size, linear: 0, matrix };
  }

  /** These values, with the linear parameters solved for afresh by least squares. */
  solved(values: readonly number[]): Point {
    const { parameters } = this.formula;
    if (this.linear.length === 0) return this.at(values);
    // From 0, no digits are lost to a guess of the wrong magnitude.
    const zeroed = values.map((value, index) =>
      this.linear.includes(index) ? within(parameters[index], 0) : value,
    );
    const point = this.#steps(zeroed, this.linear, squaredError)(0);
    return point.error < Infinity ? point : this.at(values);
  }

  /** The better of these values, and of the same with the linear parameters solved for. */
  startAt(values: readonly number[]): Point {
    return lowest([this.at(values), this.solved(values)], ({ error }) => error);
  }

  /**
   * Levenberg–Marquardt within the bounds. A step that fails is judged again with its linear parameters
   * refitted, which follows the curved valley of a formula such as A·exp(−E/T).
   */
  descend(start: Point, iterations: number): Point {
    const all = [...start.values.keys()];
    const hasBothKinds = this.linear.length > 0 && this.linear.length < all.length;
    let point = start;
    let damping = FIRST_DAMPING;
    for (let iteration = 0; iteration < iterations && point.error < Infinity; iteration++) {
      const before = point;
      const step = this.#steps(before.values, all);
      for (let trial = 0; trial < TRIALS && point === before; trial++) {
        let next = step(damping);
        if (hasBothKinds && next.error >= before.error && next.error < Infinity)
          next = this.#steps(next.values, this.linear)(0);
        if (next.error < before.error) point = next;
        damping *= point === before ? DAMPING_FACTOR : 1 / DAMPING_FACTOR;
      }
      if (before.error - point.error <= TOLERANCE * before.error) break;
    }
    return point;
  }

  /** Where a step leads, for any damping. A parameter that presses against a bound is held there. */
  #steps(values: readonly number[], chosen: readonly number[], loss = this.loss): (damping: number) => Point {
    const { parameters } = this.formula;
    const equations = this.equations(values, chosen, loss);
    const { size, matrix } = equations;
    for (const [place, index] of chosen.entries()) {
      const { min, max } = parameters[index];
      const downhill = matrix[(size - 1) * size + place];
      if (values[index] === (downhill < 0 ? min : max)) matrix[place * (size + 1)] = 0;
    }
    return (damping) => {
      const { changes } = dampedStep(equations, damping, NOISE);
      const moved = [...values];
      for (const [place, index] of chosen.entries()) {
        const value = values[index] + changes[place];
        if (Number.isFinite(value)) moved[index] = within(parameters[index], value);
      }
      return this.at(moved);
    };
  }
}
