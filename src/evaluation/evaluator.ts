import type { Problem } from '../data/problem.js';
import { constant } from '../encoding/build.js';
import type { Tree } from '../encoding/tree.js';
import { vocabulary } from '../encoding/vocabulary.js';
import { FLOATS, type Precision, twoToThe } from '../math/float.js';
import { memoised } from '../math/memoised.js';
import { add, mul, square, sub } from '../math/term.js';
import { InputError } from '../validation/input-error.js';
import { ErrorMemo } from './error-memo.js';
import { fingerprint } from './fingerprints.js';
import { VALUE_CELLS, writeValues } from './forward.js';
import { lossOfLine } from './loss-line.js';
import { type Criterion, type Loss, squaredError } from './losses.js';
import type { Place } from './machine/instruction.js';
import { Machine } from './machine/machine.js';
import { CHUNK_BYTES, Program } from './machine/program.js';
import { summing } from './machine/routine.js';
import { Recording } from './recording.js';
import { SubtreeCache } from './subtree-cache.js';
import { type Rows, TrainingData } from './training-data.js';

/** A tree's error, and the line from its value f to the standardised target: slope·(f − shift) + intercept. */
export interface Score {
  /** The mean loss, never NaN. A squared error is in units of the target's variance. */
  readonly error: number;
  readonly shift: number;
  readonly slope: number;
  readonly intercept: number;
}

const WORST: Score = { error: Infinity, shift: 0, slope: 0, intercept: 0 };

const moments = summing(4, (value, shift, rootWeight, target) => {
  const centred = mul(sub(value, shift), rootWeight);
  return [mul(centred, rootWeight), square(centred), mul(centred, target)];
});

const squaredResiduals = summing(6, (value, shift, slope, intercept, rootWeight, target) => [
  square(sub(target, mul(add(mul(sub(value, shift), slope), intercept), rootWeight))),
]);

/** In epsilons: how large an error must be, beside the sums that cancel in it, to keep five digits. */
const CANCELLATION = 2 ** 17;
/** In epsilons: how much a tree's values must vary, beside their size, to be more than rounding. */
const ROUNDING = 64;
/** The cells and sums that the passes after the tree's own instructions take, at most. */
const SPARE = 32;
/** How often a pass looks whether the tree is hopeless. */
const CHECKS = 24;

/** Scores trees on one problem in one precision. It is not reentrant. */
export class Evaluator {
  readonly program: Program;
  readonly data: TrainingData;
  /** The values of the tree that was last run. */
  readonly output: Place;
  readonly recording: Recording;
  readonly #epsilon: number;
  /** The sum of the terms that cancelled in the last error taken from moments, in that error's units. */
  #cancelled = 0;
  readonly #baselines = new WeakMap<Loss, number>();
  #memo: ErrorMemo | undefined;
  #subtrees: SubtreeCache | undefined;

  constructor(
    readonly problem: Problem,
    readonly precision: Precision,
  ) {
    const machine = new Machine(precision);
    this.program = new Program(machine);
    this.data = new TrainingData(machine, problem);
    this.output = machine.allocateColumn(problem.rows);
    this.recording = new Recording(machine, problem.rows);
    this.#epsilon = FLOATS[precision].epsilon;
  }

  /** The error that `score` gives on all rows. It is the quicker for a tree that has relatives. */
  error(tree: Tree, criterion: Criterion, bound = Infinity): number {
    this.#memo ??= new ErrorMemo();
    fingerprint(tree);
    let error = this.#memo.recall(tree, criterion, bound);
    if (!Number.isNaN(error)) return error;
    this.#subtrees ??= new SubtreeCache(this.program.machine, this.data.all.to);
    error = this.#score(tree, criterion, this.data.all, bound, this.#subtrees).error;
    this.#memo.remember(error, bound);
    return error;
  }

  /**
   * The error is infinite if the tree is not finite on some row. A squared error may also be given
   * as infinite, with the rest of the rows spared, once it is sure to end above `bound`.
   */
  score(tree: Tree, criterion: Criterion, rows: Rows = this.data.all, bound = Infinity): Score {
    return this.#score(tree, criterion, rows, bound, undefined);
  }

  /** As `score`, and if the recording `holds` the tree, `normalEquations` can go on from its values. */
  record(tree: Tree, criterion: Criterion, rows: Rows, bound: number): Score {
    return this.#score(
      tree,
      criterion,
      rows,
      bound,
      this.recording.holds(tree, rows) ? this.recording : undefined,
    );
  }

  /** The error of the best constant. It refuses a target that the loss cannot judge. */
  baseline(loss: Loss): number {
    if (loss === squaredError) return 1;
    let error = this.#baselines.get(loss);
    if (error === undefined) {
      const { name, values } = this.problem.target;
      const stray = loss.domain && values.find((value) => !loss.domain?.has(value));
      if (stray !== undefined) {
        throw new InputError(
          `For the loss "${loss.name}", "${name}" must be ${loss.domain?.name}, but it holds ${stray}.`,
        );
      }
      error = this.score(constant(vocabulary([]), 0), { loss, scaled: true, scaledForLoss: true }).error;
      this.#baselines.set(loss, error);
    }
    return error;
  }

  /** How far the scaled tree lies above the target on each row, in the problem's order and units. */
  residuals(tree: Tree, criterion: Criterion): Float64Array {
    const { error, shift, slope, intercept } = this.score(tree, criterion);
    const { order, unit, mean } = this.data;
    const { machine } = this.program;
    const first = machine.indexOf(this.output);
    const residuals = new Float64Array(order.length).fill(Infinity);
    for (let at = 0; at < order.length && error < Infinity; at++) {
      const prediction = ((machine.floats[first + at] - shift) * slope + intercept) * unit + mean;
      residuals[order[at]] = prediction - this.problem.target.values[order[at]];
    }
    return residuals;
  }

  #score(
    tree: Tree,
    criterion: Criterion,
    rows: Rows,
    bound: number,
    cache: Pick<SubtreeCache, 'plan' | 'settle'> | undefined,
  ): Score {
    const { program, data } = this;
    const { loss, scaled } = criterion;
    const { weight } = data.sums(rows.from, rows.to);
    let total = WORST;
    // A user's function may throw, and a column that it left half full must not be kept.
    try {
      program.clear(VALUE_CELLS * tree.nodes.length + SPARE, tree.nodes.length, SPARE);
      writeValues(program, tree, data, this.output, cache?.plan(tree) ?? 'stack');
      total = this.#sweep(scaled, rows, loss === squaredError ? bound * weight : Infinity);
    } finally {
      cache?.settle(total !== WORST);
    }
    if (total === WORST) return total;

    const isExact = total.error >= CANCELLATION * this.#epsilon * this.#cancelled;
    if (loss !== squaredError) total = lossOfLine(this, total, criterion, rows);
    else if (!isExact) total = this.#sumResiduals(total, rows);
    const { error, shift, slope, intercept } = total;
    return Number.isFinite(error) ? { error: error / weight, shift, slope, intercept } : WORST;
  }

  #sumResiduals({ shift, slope, intercept }: Score, { from, to }: Rows): Score {
    const { program, data } = this;
    const start = program.end;
    program.operand(this.output).constant(shift).constant(slope).constant(intercept);
    const sum = program.operand(data.rootWeights).operand(data.standardTarget).sum(squaredResiduals);
    program.run(start, from, to);
    return { error: program.total(sum), shift, slope, intercept };
  }

  /** Runs the program, and gives the line and the sum of squared errors that its moments imply. */
  #sweep(scaled: boolean, { from, to }: Rows, hopeless: number): Score {
    const { program } = this;
    const chunk = CHUNK_BYTES / program.machine.floatBytes;
    let done = Math.min(from + chunk, to);
    program.run(program.start, from, done);
    const shift = this.#typicalOutput(from);
    let sums = this.#sumMoments(shift, 1, from, done);
    for (;;) {
      if (!Number.isFinite(program.total(sums))) return WORST;
      if (done === to) break;
      if (hopeless < Infinity && this.#isInRange(sums) && this.#leastError(sums, from, done) > hopeless)
        return WORST;
      // Checking after every chunk of a long table would cost more than it spares.
      const next = Math.min(done + chunk * Math.ceil((to - from) / chunk / CHECKS), to);
      program.run(program.start, done, next);
      done = next;
    }
    if (this.#isInRange(sums)) return this.#regress(sums, shift, 1, scaled, from, to);
    // The values are finite but their squares are not, or vanish: bring them into range.
    const octaves = 0.55 * (FLOATS[this.precision].maxExponent + 1);
    const gain = twoToThe(Math.round(program.total(sums + 1) > 1 ? -octaves : octaves));
    sums = this.#sumMoments(shift, gain, from, to);
    return this.#regress(sums, shift, gain, scaled, from, to);
  }

  /** No line, scaled or not, has a smaller sum of squared errors on these rows, rounding allowed for. */
  #leastError(sums: number, from: number, to: number): number {
    const { program, data } = this;
    const { weight, sum: targetSum, squares: targetSquares } = data.sums(from, to);
    const sum = program.total(sums);
    const squares = program.total(sums + 1);
    const variation = squares - (sum * sum) / weight;
    const covariation = program.total(sums + 2) - (sum * targetSum) / weight;
    const explained = (covariation * covariation) / variation + (targetSum * targetSum) / weight;
    const rounding = 4 * ROUNDING * this.#epsilon * targetSquares * (squares / variation);
    return variation > 0 ? targetSquares - explained - rounding : 0;
  }

  /** The median of three values. Sums of distances from it do not cancel, even beside an outlier. */
  #typicalOutput(row: number): number {
    const { machine } = this.program;
    const index = machine.indexOf(this.output) + row;
    const a = machine.floats[index];
    const b = machine.floats[index + 1];
    const c = machine.floats[index + 2];
    return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  }

  #sumMoments(shift: number, gain: number, from: number, to: number): number {
    const { program, data } = this;
    const start = program.end;
    program.operand(this.output).constant(shift).operand(data.rootWeights, gain).operand(data.standardTarget);
    const sums = program.sum(moments);
    program.run(start, from, to);
    return sums;
  }

  #isInRange(sums: number): boolean {
    const squares = this.program.total(sums + 1);
    return squares < Infinity && squares * this.#epsilon > FLOATS[this.precision].minNormal;
  }

  #regress(sums: number, shift: number, gain: number, scaled: boolean, from: number, to: number): Score {
    const { program, data } = this;
    const target = data.sums(from, to);
    const sum = program.total(sums) / gain;
    const squares = program.total(sums + 1);
    const products = program.total(sums + 2);
    let slope = 1 / (data.unit * gain);
    let intercept = (shift - data.mean) / data.unit;
    if (scaled) {
      const variation = squares - (sum * sum) / target.weight;
      const noise = ROUNDING * this.#epsilon * shift * gain;
      const varies = variation > noise * noise * target.weight;
      slope = varies ? (products - (sum * target.sum) / target.weight) / variation : 0;
      intercept = (target.sum - slope * sum) / target.weight;
    }
    this.#cancelled = target.squares + slope * slope * squares + intercept * intercept * target.weight;
    const error = this.#cancelled - 2 * (slope * products + intercept * (target.sum - slope * sum));
    return { error, shift, slope: slope * gain, intercept };
  }
}

const evaluators = memoised((_: Problem): { [P in Precision]?: Evaluator } => ({}));

/** This thread's evaluator for a problem. It lives as long as the problem does. */
export function evaluatorFor(problem: Problem, precision: Precision): Evaluator {
  const made = evaluators(problem);
  made[precision] ??= new Evaluator(problem, precision);
  return made[precision];
}
