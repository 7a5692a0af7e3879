import { apply, constant } from '../../encoding/build.js';
import { primitives } from '../../encoding/primitives.js';
import type { Tree } from '../../encoding/tree.js';
import { ln } from '../../evaluation/likelihood.js';
import { paddedRows } from '../../evaluation/machine/machine.js';
import type { Screen } from '../../evaluation/screening/screen.js';
import { normalise, productOf } from '../../evaluation/screening/vectors.js';
import type { Rows } from '../../evaluation/training-data.js';
import type { TreeContext, TreeSpace } from '../tree-space.js';
import type { Atom, Library, Powers } from './library.js';
import { Logs } from './logs.js';

/** Screening one column costs about this share of scoring a tree on the same rows. */
const COLUMN_COST = 0.1;

/** Charges a slot for a number of columns on these rows. */
export const columnMeter =
  (context: TreeContext, rows: Rows) =>
  (columns: number): void =>
    context.spend((columns * COLUMN_COST * (rows.to - rows.from)) / paddedRows(context.space.problem.rows));

/** A product of atoms as a column of a weighted fit: its weighted values are `column` times `scale`. */
export interface Term {
  readonly powers: Powers;
  readonly column: Float64Array;
  readonly scale: number;
}

const NATS = { term: 3, factor: 0.7, node: 0.9, power: 0.6 };
const HIGHEST_POWER = 10;
const MOST_STEPS = 8;
const CONTENDERS = 3;
/** The screen cannot see a smaller share of the residual being left. */
const RESOLUTION = 1e-5;

export function natsOf(powers: Powers): number {
  let nats = NATS.term;
  for (const [{ nodes }, exponent] of powers) {
    const size = Math.abs(exponent);
    nats +=
      size > HIGHEST_POWER
        ? Infinity
        : NATS.factor + NATS.node * nodes.length + NATS.power * Math.abs(size - 1) + (size % 1 === 0 ? 0 : 1);
  }
  return nats;
}

function joined(a: Powers, b: Powers): Powers {
  const powers = new Map(a);
  for (const [tree, exponent] of b) {
    const sum = (powers.get(tree) ?? 0) + exponent;
    if (sum === 0) powers.delete(tree);
    else powers.set(tree, sum);
  }
  return powers;
}

function multiplied(term: Term, factor: { powers: Powers; values: ArrayLike<number>; scale: number }): Term {
  const column = productOf(term.column, factor.values);
  return {
    powers: joined(term.powers, factor.powers),
    column,
    scale: term.scale * factor.scale * normalise(column),
  };
}

/** Multiplies terms by atoms, on one run of rows, for as long as that pays. */
export class Climber {
  readonly screen: Screen;
  /** How many rows' worth of evidence there is. */
  readonly count: number;
  #logs: Logs | undefined;

  constructor(
    readonly library: Library,
    readonly rows: Rows,
    /** The first must be the number 1. */
    readonly atoms: readonly Atom[],
    /** Is told how many columns were screened or multiplied. */
    readonly spend: (columns: number) => void,
  ) {
    this.screen = library.screen;
    this.count = Math.min(rows.to, this.screen.evaluator.problem.rows) - rows.from;
  }

  get logs(): Logs {
    this.#logs ??= new Logs(this.library, this.rows);
    return this.#logs;
  }

  /** The term with these added to the exponents of the positive inputs. */
  shifted(term: Term, shifts: readonly number[]): Term {
    return shifts.some((shift) => shift !== 0) ? multiplied(term, this.logs.product(shifts)) : term;
  }

  /** The term without one of its factors, if that can be divided out. */
  without(term: Term, factor: Tree): Term | undefined {
    const { inputs } = this.logs;
    if (!inputs.includes(factor)) return undefined;
    return this.shifted(
      term,
      inputs.map((input) => (input === factor ? -(term.powers.get(factor) ?? 0) : 0)),
    );
  }

  times(term: Term, { powers, place, scale }: Atom): Term {
    return multiplied(term, { powers, scale, values: this.screen.view(place, this.rows) });
  }

  /** The best term near the seed for the fit that the screen is aimed at, and the nats that it would save. */
  climb(seed: Term, steps = MOST_STEPS): { term: Term; saving: number } {
    const { screen, atoms, rows, count } = this;
    let term = seed;
    let saving = -Infinity;
    for (let step = 0; step < steps; step++) {
      const gains = screen.gains(term.column, atoms, rows);
      this.spend(atoms.length);
      const savingBy = (index: number) =>
        (-count / 2) * ln(Math.max(1 - gains[index], RESOLUTION)) -
        natsOf(joined(term.powers, atoms[index].powers));
      let best = 0;
      saving = savingBy(0);
      for (let contender = 0; contender < CONTENDERS; contender++) {
        const index = gains.reduce((top, gain, at) => (gain > gains[top] ? at : top), 0);
        if (index === 0) break;
        const rival = savingBy(index);
        if (rival > saving) [best, saving] = [index, rival];
        gains[index] = 0;
      }
      if (best === 0) break;
      term = this.times(term, atoms[best]);
    }
    return { term, saving };
  }
}

/** A tunable number times the powers, in a form that `simplify` will put in order. */
export function treeOf({ vocabulary }: TreeSpace, coefficient: number, powers: Powers): Tree {
  const { mul, pow } = primitives;
  return [...powers].reduce(
    (product, [tree, exponent]) =>
      apply(mul, product, apply(pow, tree, constant(vocabulary, exponent, { fixed: true }))),
    constant(vocabulary, coefficient),
  );
}
