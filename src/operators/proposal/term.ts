import { apply, constant } from '../../encoding/build.js';
import { primitives } from '../../encoding/primitives.js';
import type { Tree } from '../../encoding/tree.js';
import { ln } from '../../evaluation/likelihood.js';
import type { Screen } from '../../evaluation/screening/screen.js';
import { normalise, productOf } from '../../evaluation/screening/vectors.js';
import type { Rows } from '../../evaluation/training-data.js';
import type { TreeSpace } from '../tree-space.js';
import type { Atom, Powers } from './library.js';

/** A product of atoms as a column of a weighted fit: its weighted values are `column` times `scale`. */
export interface Term {
  readonly powers: Powers;
  readonly column: Float64Array;
  readonly scale: number;
}

const NATS = { term: 3, factor: 0.7, node: 0.9, power: 0.6 };
const HIGHEST_POWER = 6;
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

/** Multiplies terms by atoms, on one run of rows, for as long as that pays. */
export class Climber {
  /** The columns screened so far. */
  work = 0;

  constructor(
    readonly screen: Screen,
    readonly rows: Rows,
    /** How many rows' worth of evidence there is. */
    readonly count: number,
    /** The first must be the number 1. */
    readonly atoms: readonly Atom[],
  ) {}

  times({ powers, column: old, scale }: Term, atom: Atom): Term {
    const column = productOf(old, this.screen.view(atom.place, this.rows));
    return { powers: joined(powers, atom.powers), column, scale: scale * atom.scale * normalise(column) };
  }

  /** The best term near the seed for the fit that the screen is aimed at, and the nats that it would save. */
  climb(seed: Term, steps = MOST_STEPS): { term: Term; saving: number } {
    const { screen, atoms, rows, count } = this;
    let term = seed;
    let saving = -Infinity;
    for (let step = 0; step < steps; step++) {
      const gains = screen.gains(term.column, atoms, rows);
      this.work += atoms.length;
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
