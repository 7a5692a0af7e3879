import type { Problem } from '../../data/problem.js';
import { DIMENSIONS } from '../../data/units/symbols.js';
import { isPure, ROUNDING, times, type Unit, type Units } from '../../data/units/units.js';
import { apply, constant, variable } from '../../encoding/build.js';
import { primitives } from '../../encoding/primitives.js';
import type { Tree } from '../../encoding/tree.js';
import { rangesOf } from '../../evaluation/ranges.js';
import { wholePower } from '../../math/float.js';
import { Random } from '../../random/random.js';
import type { TreeSpace } from '../tree-space.js';

const { div, mul, sqrt, square, pow } = primitives;

/** Inputs whose powers make up every unit that all the inputs can, each in one way. */
export interface Basis {
  readonly members: readonly number[];
  /** The power of each input in the product that has this unit, if there is one. */
  powersOf(unit: Unit): readonly number[] | undefined;
}

const MOST_BASES = 24;

/** Gaussian elimination, with the inputs taken in this order. */
function basisIn(order: readonly number[], { inputs }: Units): Basis {
  const rows: { unit: Unit; powers: Unit; pivot: number }[] = [];
  const nothing: Unit = inputs.map(() => 0);
  const reduced = (start: Unit) =>
    rows.reduce(
      ({ rest, powers }, row) => {
        const factor = rest[row.pivot] / row.unit[row.pivot];
        return factor === 0
          ? { rest, powers }
          : { rest: times(rest, row.unit, -factor), powers: times(powers, row.powers, factor) };
      },
      { rest: start, powers: nothing },
    );
  const members = order.filter((input) => {
    const { rest, powers } = reduced(inputs[input]);
    const pivot = rest.slice(0, DIMENSIONS).findIndex((power) => Math.abs(power) > ROUNDING);
    return pivot >= 0 && rows.push({ unit: rest, powers: times(nothing.with(input, 1), powers, -1), pivot });
  });
  function powersOf(unit: Unit) {
    const { rest, powers } = reduced(unit);
    return isPure(rest) ? powers.map((power) => Math.round(power * 360) / 360) : undefined;
  }
  return { members, powersOf };
}

/** Some different ones. Inputs that are always above 0 are preferred, since they can be divided by. */
export function basesOf(problem: Problem, units: Units): Basis[] {
  const random = new Random(0);
  const isPositive = rangesOf(problem).map(([low]) => Number(low > 0));
  const drawn = Array.from({ length: 4 * MOST_BASES }, () =>
    basisIn(
      random.shuffled(isPositive.keys()).sort((a, b) => isPositive[b] - isPositive[a]),
      units,
    ),
  );
  return [...new Map(drawn.map((basis) => [`${basis.members.toSorted()}`, basis])).values()].slice(
    0,
    MOST_BASES,
  );
}

/** A tree times a product of powers of the inputs. With `isLevel`, that product is scaled to be near 1. */
export function timesPowers(
  tree: Tree | undefined,
  powers: readonly number[],
  { vocabulary, weightUnits, functions }: TreeSpace,
  isLevel = false,
): Tree {
  function raised(base: Tree, power: number): Tree {
    if (power === 1) return base;
    if (power === 0.5) return apply(sqrt, base);
    if (power === 2 && functions.includes(square)) return apply(square, base);
    if (!functions.includes(pow) && Number.isInteger(power)) return apply(mul, base, raised(base, power - 1));
    return apply(pow, base, constant(vocabulary, power, { fixed: true }));
  }
  const level = powers.reduce(
    (all, power, at) =>
      power === 0
        ? all
        : all * wholePower(power > 0 ? weightUnits[at] : 1 / weightUnits[at], Math.round(Math.abs(power))),
    1,
  );
  const start =
    tree && isLevel
      ? apply(mul, constant(vocabulary, level), tree)
      : (tree ?? constant(vocabulary, 1, { fixed: true }));
  return powers.reduce(
    (product, power, at) =>
      power === 0
        ? product
        : apply(
            power > 0 ? mul : div,
            product,
            raised(variable(vocabulary, vocabulary.variables[at]), Math.abs(power)),
          ),
    start,
  );
}
