import { apply, constant, variable } from '../../encoding/build.js';
import type { Primitive } from '../../encoding/primitive.js';
import { primitives } from '../../encoding/primitives.js';
import type { Tree } from '../../encoding/tree.js';
import { enclosure } from '../../evaluation/intervals.js';
import { rangesOf } from '../../evaluation/ranges.js';
import { memoised } from '../../math/memoised.js';
import type { TreeSpace } from '../tree-space.js';

const { sub, div, sqrt, log, abs, fmax } = primitives;
/** Where hinges bend, as shares of an input's range. */
const KNOTS = [0.2, 0.35, 0.5, 0.65, 0.8];

/** The bases of one input each that the space's functions allow, and that are defined over the input's range. */
export const univariateBases = memoised((space: TreeSpace) => {
  const { vocabulary, functions, problem } = space;
  const ranges = rangesOf(problem);
  const fixed = (value: number) => constant(vocabulary, value, { fixed: true });
  const given = (needs: readonly Primitive[], make: () => Tree[]) =>
    needs.every((one) => functions.includes(one)) ? make() : [];
  const plain = vocabulary.variables.map((name) => variable(vocabulary, name));
  const curved = plain.flatMap((x, at) => [
    ...given([sqrt], () => [apply(sqrt, x)]),
    ...given([div], () => [apply(div, fixed(1), x)]),
    ...given([div, sqrt], () => [apply(div, fixed(1), apply(sqrt, x))]),
    ...given([log], () => [apply(log, x)]),
    ...given([abs], () => (ranges[at][0] < 0 && ranges[at][1] > 0 ? [apply(abs, x)] : [])),
  ]);
  const hinged = plain.flatMap((x, at) =>
    KNOTS.flatMap((share) => {
      const [low, high] = ranges[at];
      const knot = fixed(low + share * (high - low));
      return given([fmax, sub], () =>
        [apply(sub, x, knot), apply(sub, knot, x)].map((side) => apply(fmax, fixed(0), side)),
      );
    }),
  );
  return { plain, hinged, curved: curved.filter((base) => enclosure(base, ranges).hazards.length === 0) };
});
