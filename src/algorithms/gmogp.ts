import * as t from 'io-ts';
import { identity, pipe } from 'rxjs';
import { rampedHalfAndHalf } from '../operators/creation/ramped-half-and-half.js';
import { subtreeCrossover } from '../operators/crossover/subtree-crossover.js';
import { anyMutation } from '../operators/mutation/any-mutation.js';
import { expressionalComplexity } from '../operators/objectives/complexity.js';
import { normalisedLoss } from '../operators/objectives/tree-errors.js';
import { nsga2Survival } from '../operators/reinsertion/nsga2-survival.js';
import { uniform } from '../operators/selection/uniform.js';
import { crossover } from '../operators/stages/crossover.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { mutate } from '../operators/stages/mutate.js';
import { select } from '../operators/stages/select.js';
import { withAge } from '../operators/stages/with-age.js';
import { trees } from '../operators/tree-space.js';
import type { Algorithm } from '../streams/algorithm.js';
import { fraction, trueOrFalse, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { searchFields, treeOptions } from './search-options.js';

const gmogpOptions = t.partial({
  ...searchFields,
  /** λ and ν, for each generation. */
  children: wholeNumber(1),
  newcomers: wholeNumber(0),
  recombination: fraction,
  /** Whether each is a criterion; both are by default. */
  age: trueOrFalse,
  complexity: trueOrFalse,
});

/** RGP's generational multi-objective GP (Flasch et al.): μ + λ NSGA-II on error, complexity and age. */
export function gmogp(options: t.TypeOf<typeof gmogpOptions> = {}): Algorithm {
  const {
    populationSize = 300,
    children = 20,
    newcomers = 1,
    recombination = 0.1,
    age = true,
    complexity = true,
  } = decode(gmogpOptions, options, 'the options');
  return {
    space: trees(treeOptions(options, { maxLength: 64, maxDepth: 20 })),
    populationSize,
    poolSize: children,
    newcomers,
    create: rampedHalfAndHalf({ maxDepth: 4 }),
    recipe: pipe(
      select({ root: uniform(), donor: uniform() }),
      crossover(subtreeCrossover(), { probability: recombination }),
      mutate(anyMutation(), { onlyCopies: true }),
      evaluate([normalisedLoss(), ...(complexity ? [expressionalComplexity()] : [])]),
      age ? withAge() : identity,
    ),
    reinsert: nsga2Survival(),
  };
}
