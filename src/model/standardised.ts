import type { Problem } from '../data/problem.js';
import { apply, applyToList, constant, variable } from '../encoding/build.js';
import { fold } from '../encoding/fold.js';
import { primitives } from '../encoding/primitives.js';
import type { Tree } from '../encoding/tree.js';
import { spreadOf } from '../evaluation/statistics.js';

/** A problem whose inputs have mean 0 and deviation 1, and the way back to a tree in the original units. */
export function standardised(original: Problem): { problem: Problem; restore: (tree: Tree) => Tree } {
  const spreads = original.inputs.map(({ values }) => spreadOf(values));
  const inputs = original.inputs.map((input, at) => ({
    ...input,
    values: input.values.map((value) => (value - spreads[at].mean) / (spreads[at].deviation || 1)),
  }));
  function restore(tree: Tree): Tree {
    const number = (value: number) => constant(tree.vocabulary, value);
    return fold<Tree>(tree, {
      constant: number,
      variable(index, weight) {
        const { mean, deviation } = spreads[index];
        const centred = apply(primitives.sub, variable(tree.vocabulary, inputs[index].name), number(mean));
        return apply(primitives.mul, number(weight / (deviation || 1)), centred);
      },
      call: applyToList,
    });
  }
  return { problem: { ...original, inputs }, restore };
}
