import type { Problem } from '../data/problem.js';
import type { Split } from '../data/split.js';
import { apply, constant } from '../encoding/build.js';
import { primitives } from '../encoding/primitives.js';
import { memoised } from '../math/memoised.js';
import type { Fitted } from '../model/front.js';
import { Model } from '../model/model.js';
import { rowsFor } from '../model/rows.js';
import { scoreOn } from '../model/score.js';
import type { Finisher } from './finishing.js';

const { add, mul, div, exp } = primitives;

/** What `1 / (1 + exp(-f))` adds to the size of f. */
export const LOGISTIC_SIZE = 5;

/** The same formulas as probabilities. Their scores are then those of a forecast: the RMSE is the root of Brier's. */
export function asProbabilities({ leader, drafts, finish }: Finisher, split: Split): Finisher {
  const wrapped = memoised(({ model: { tree: odds, target, length }, error }: Fitted): Fitted => {
    const fixed = (value: number) => constant(odds.vocabulary, value, { fixed: true });
    const tree = apply(div, fixed(1), apply(add, fixed(1), apply(exp, apply(mul, fixed(-1), odds))));
    return {
      model: new Model(tree, target, length),
      train: scoreOn(tree, rowsFor(split, tree)?.train as Problem),
      error,
    };
  });
  return {
    leader: (genomes) => wrapped(leader(genomes)),
    drafts: (genomes) => drafts(genomes).map((one) => wrapped(one)),
    finish(genomes, isLate) {
      const { chosen, front } = finish(genomes, isLate);
      return { chosen: wrapped(chosen), front: front.map((one) => wrapped(one)), isProbability: true };
    },
  };
}
