import type { Tree } from '../../encoding/tree.js';
import { memoised } from '../../math/memoised.js';
import { abs, less, mul, square, where } from '../../math/term.js';
import type { Evaluator } from '../evaluator.js';
import { copy, VALUE_CELLS, writeValues } from '../forward.js';
import type { Place } from '../machine/instruction.js';
import { paddedRows } from '../machine/machine.js';
import { summing } from '../machine/routine.js';
import { spreadOf } from '../statistics.js';
import type { Rows } from '../training-data.js';
import type { Projection } from './projection.js';
import { copyOf } from './vectors.js';

/** Values that are stored in the machine, divided by `scale`. */
export interface Stored {
  readonly place: Place;
  readonly scale: number;
  /** 1 or −1 if all of them have that sign, and else 0. */
  readonly sign: number;
}

const MOST_ROWS = 4096;
/** The sums of a wider routine would not fit in registers. Later columns still shape the residual. */
const WIDEST_BASIS = 8;
/** In 32 bits, a smaller share of a column that is new cannot be told from rounding. */
const LEAST_NOVELTY = 2e-5;

const SPARE_CELLS = 8;

const signs = summing(1, (value) => [abs(value), where(less(0, value), 1, 0), where(less(value, 0), 1, 0)]);

const overlaps = Array.from({ length: WIDEST_BASIS + 1 }, (_, width) =>
  summing(3 + width, (base, factor, ...others) => {
    const column = mul(base, factor);
    return [square(column), ...others.map((other) => mul(column, other))];
  }),
);

/**
 * Tells, for hundreds of columns at once, how much of a fit's residual each would explain if it
 * joined the fit. That takes one pass over some rows for each, where tuning a tree takes dozens.
 */
export class Screen {
  /** The first of the evaluator's rows. They are a fair sample. */
  readonly rows: number;
  readonly #target: Float64Array;
  readonly #work: Place[];
  #width = 0;

  constructor(readonly evaluator: Evaluator) {
    const { problem, data } = evaluator;
    this.rows = paddedRows(Math.min(problem.rows, MOST_ROWS));
    this.#target = new Float64Array(this.rows).map(
      (_, at) => problem.target.values[data.order[Math.min(at, problem.rows - 1)]],
    );
    this.#work = Array.from({ length: 2 + WIDEST_BASIS }, () => this.allocate());
  }

  allocate(rows = this.rows): Place {
    return this.evaluator.program.machine.allocateColumn(rows);
  }

  /** The target as `level` times values that are mostly positive, and about 1 in size. */
  levelledTarget(rows: Rows): { level: number; y: Float64Array } {
    const raw = this.#target.subarray(rows.from, rows.to);
    const { mean, deviation } = spreadOf(raw);
    const level = (mean < 0 ? mean - deviation : mean + deviation) || 1;
    return { level, y: raw.map((value) => value / level) };
  }

  /** Computes a tree into a column, scaled to a mean magnitude of 1. Undefined unless it is finite and not all 0. */
  store(tree: Tree, { from, to }: Rows, place: Place): Stored | undefined {
    const { program, data } = this.evaluator;
    program.clear(VALUE_CELLS * tree.nodes.length + SPARE_CELLS, tree.nodes.length, 3);
    writeValues(program, tree, data, place, 'stack');
    program.operand(place).sum(signs);
    program.run(program.start, from, to);
    const scale = program.total(0) / (to - from);
    if (!(scale > 0 && scale < Infinity)) return undefined;
    const start = program.end;
    program.operand(place, 1 / scale).map(copy, place);
    program.run(start, from, to);
    return {
      place,
      scale,
      sign: Number(program.total(1) === to - from) - Number(program.total(2) === to - from),
    };
  }

  /** A view, which the machine's next allocation may spoil. */
  view(place: Place, { from, to }: Rows): Float32Array | Float64Array {
    const { machine } = this.evaluator.program;
    return machine.floats.subarray(machine.indexOf(place) + from, machine.indexOf(place) + to);
  }

  read(place: Place, rows: Rows): Float64Array {
    return copyOf(this.view(place, rows));
  }

  /** Sets the fit that `gains` refers to. */
  aim({ basis, residual }: Projection, rows: Rows): void {
    this.#width = Math.min(basis.length, WIDEST_BASIS);
    this.view(this.#work[1], rows).set(residual);
    for (let index = 0; index < this.#width; index++)
      this.view(this.#work[2 + index], rows).set(basis[index]);
  }

  /** For each factor, the share of the squared residual that `base` times it would explain. */
  gains(base: Float64Array, factors: readonly Pick<Stored, 'place'>[], rows: Rows): number[] {
    const { program } = this.evaluator;
    const work = this.#work;
    const width = this.#width;
    this.view(work[0], rows).set(base);
    program.clear(factors.length * (4 + width), 0, factors.length * (2 + width));
    for (const { place } of factors) {
      program.operand(work[0]).operand(place);
      for (let index = 1; index < 2 + width; index++) program.operand(work[index]);
      program.sum(overlaps[width]);
    }
    program.run(program.start, rows.from, rows.to);
    return factors.map((_, index) => {
      const first = index * (2 + width);
      const squares = program.total(first);
      let novel = squares;
      for (let sum = first + 2; sum < first + 2 + width; sum++)
        novel -= program.total(sum) * program.total(sum);
      const explained = program.total(first + 1) * program.total(first + 1);
      return novel > LEAST_NOVELTY * squares ? Math.min(explained / novel, 1) : 0;
    });
  }
}

export const screenOf = memoised((evaluator: Evaluator) => new Screen(evaluator));
