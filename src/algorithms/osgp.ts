import * as t from 'io-ts';
import { pipe } from 'rxjs';
import { betterThanParents } from '../operators/acceptance/better-than-parents.js';
import { ptc2 } from '../operators/creation/ptc2.js';
import { subtreeCrossover } from '../operators/crossover/subtree-crossover.js';
import { anyMutation } from '../operators/mutation/any-mutation.js';
import { levenbergMarquardt } from '../operators/objectives/levenberg-marquardt.js';
import { normalisedLoss } from '../operators/objectives/tree-errors.js';
import { generational } from '../operators/reinsertion/generational.js';
import { proportional } from '../operators/selection/proportional.js';
import { uniform } from '../operators/selection/uniform.js';
import { accept } from '../operators/stages/accept.js';
import { crossover } from '../operators/stages/crossover.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { mutate } from '../operators/stages/mutate.js';
import { select } from '../operators/stages/select.js';
import { trees } from '../operators/tree-space.js';
import type { Algorithm } from '../streams/algorithm.js';
import { exactFit } from '../streams/until.js';
import { fraction, positive, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { searchFields, treeOptions } from './search-options.js';

const osgpOptions = t.partial({
  ...searchFields,
  maxPressure: positive,
  /** The share of children that are tuned, the steps that each gets, and the size of their sample of rows. */
  probability: fraction,
  iterations: wholeNumber(0),
  rows: wholeNumber(1),
});

/** Strict offspring selection with tuned constants (Kommenda et al. 2013): a child lives only if it beats both parents. */
export function osgp(options: t.TypeOf<typeof osgpOptions> = {}): Algorithm {
  const {
    populationSize = 500,
    maxPressure = 100,
    probability = 0.5,
    iterations = 10,
    rows,
  } = decode(osgpOptions, options, 'the options');
  return {
    space: trees(treeOptions(options, { maxLength: 50, maxDepth: 12 })),
    populationSize,
    create: ptc2(),
    recipe: pipe(
      select({ root: proportional(), donor: uniform() }),
      crossover(subtreeCrossover()),
      mutate(anyMutation(), { probability: 0.25 }),
      evaluate(normalisedLoss(), { tune: levenbergMarquardt({ probability, iterations, rows }) }),
      accept(betterThanParents()),
    ),
    offspringSelection: { maxPressure },
    reinsert: generational({ elites: 1 }),
    until: exactFit(),
  };
}
