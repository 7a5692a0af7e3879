import { simplify } from '../../encoding/algebra/simplify.js';
import { apply, constant } from '../../encoding/build.js';
import { primitives } from '../../encoding/primitives.js';
import type { Tree } from '../../encoding/tree.js';
import { project } from '../../evaluation/screening/projection.js';
import type { Screen } from '../../evaluation/screening/screen.js';
import { normalise, productOf } from '../../evaluation/screening/vectors.js';
import { memoised } from '../../math/memoised.js';
import type { TreeSpace } from '../tree-space.js';
import { callsIn, exponentsFor, type Library } from './library.js';
import { IDENTITY, linksIn } from './links.js';
import { Logs } from './logs.js';
import type { PowerGroup } from './power-group.js';
import { treeOf } from './term.js';

const { add, mul, exp, log } = primitives;
const ROWS = 256;
const MOST_SHAPES = 400;
/** Typical sizes of a function's argument. Tuning finds those in between. */
const SCALES = [0.15, 0.25, 0.4, 0.6, 0.85, 1.2, 1.7, 2.4, 3.4, 4.8, 6.5];
/** How far the power outside the function may lie from the trend. */
const SHIFTS = Array.from({ length: 15 }, (_, index) => (index - 7) / 2);
const FINALISTS = 14;

const columnsOf = memoised((screen: Screen) =>
  Array.from({ length: MOST_SHAPES }, () => screen.allocate(ROWS)),
);

/**
 * The formulas `prefactor · tᵏ · g⁻¹(α + β·f(c·tᵖ))` that come closest to a fitted curve in the
 * group t, over all links g and the space's functions f. Only α and β need fitting, and linearly.
 */
export function curvesThrough(
  space: TreeSpace,
  library: Library,
  { prefactor, group, trend, fitted }: PowerGroup,
  allWeights: Float64Array,
): Tree[] {
  const { screen, positive } = library;
  const rows = { from: 0, to: Math.min(ROWS, screen.rows) };
  const number = (value: number) => constant(space.vocabulary, value);
  const logs = new Logs(library, rows);

  /** A product of powers of the inputs, scaled to a geometric mean of 1. */
  function product(exponents: readonly number[]) {
    const { powers, values, scale } = logs.product(exponents);
    return {
      values,
      tree: () => simplify(treeOf(space, 1 / scale, powers), { positive, functions: space.functions }),
    };
  }

  const families = exponentsFor(space, 1).flatMap((power) => {
    const t = product(group.map((one) => one * power)).tree();
    const calls = callsIn(space).filter((call) => Math.abs(power) >= 1 && (call !== log || power === 1));
    const scalesFor = (call: unknown) =>
      call === log ? [1] : call === exp ? SCALES.flatMap((one) => [one, -one]) : SCALES;
    return [
      [t],
      ...calls.map((call) => scalesFor(call).map((scale) => apply(call, apply(mul, number(scale), t)))),
    ];
  });
  const columns = columnsOf(screen);
  const shapes = families
    .flatMap((trees, family) => trees.map((tree) => ({ tree, family, isCall: trees.length > 1 })))
    .slice(0, MOST_SHAPES)
    .flatMap((shape, index) => {
      const stored = screen.store(shape.tree, rows, columns[index]);
      return stored ? [{ place: stored.place, scale: stored.scale, ...shape }] : [];
    });

  const weights = allWeights.subarray(0, rows.to);
  const sign = fitted.reduce((sum, value) => sum + value) < 0 ? -1 : 1;
  const trials = SHIFTS.flatMap((shift) => {
    const outer = product(
      prefactor.map((one, index) => one + (Math.round(2 * trend) / 2 + shift) * group[index]),
    );
    const envelope = productOf(weights, outer.values);
    const curve = envelope.map((size, row) => (sign * fitted[row]) / size || 0);
    const isPositive = curve.filter((value) => value > 0).length > 0.8 * curve.length;
    return [IDENTITY, ...(isPositive ? linksIn(space) : [])].flatMap((link) => {
      const counts = (row: number) => link === IDENTITY || curve[row] > 0;
      const unit = envelope.map((size, row) => (counts(row) ? size * link.worth(curve[row]) : 0));
      const target = unit.map((weight, row) => (counts(row) ? weight * link.of(curve[row]) : 0));
      const level = project(target, [unit]);
      const base = unit.slice();
      normalise(base);
      screen.aim(level, rows);
      const best = new Map<number, { left: number; shape: (typeof shapes)[number] }>();
      for (const [index, gain] of screen.gains(base, shapes, rows).entries()) {
        const [shape, left] = [shapes[index], level.error * (1 - gain)];
        if (left < (best.get(shape.family)?.left ?? Infinity)) best.set(shape.family, { left, shape });
      }
      return [...best.values()].map(({ left, shape }) => ({ left, shape, outer, link, unit, target }));
    });
  });
  trials.sort((a, b) => a.left - b.left);
  // Calls have a scale to spare, so they would crowd out the plain powers.
  return [false, true]
    .flatMap((isCall) => trials.filter(({ shape }) => shape.isCall === isCall).slice(0, FINALISTS))
    .map(({ shape, outer, link, unit, target }) => {
      const [alpha, beta] = project(target, [
        unit,
        productOf(unit, screen.view(shape.place, rows)),
      ]).coefficients();
      const sum = apply(add, number(alpha), apply(mul, number(beta / shape.scale), shape.tree));
      return apply(mul, outer.tree(), link.undo(sum));
    });
}
