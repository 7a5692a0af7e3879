import * as t from 'io-ts';
import { pipe } from 'rxjs';
import { rampedHalfAndHalf } from '../operators/creation/ramped-half-and-half.js';
import { subtreeCrossover } from '../operators/crossover/subtree-crossover.js';
import { anyMutation } from '../operators/mutation/any-mutation.js';
import { expressionalComplexity, orderOfNonlinearity } from '../operators/objectives/complexity.js';
import { levenbergMarquardt } from '../operators/objectives/levenberg-marquardt.js';
import { normalisedLoss } from '../operators/objectives/tree-errors.js';
import { archive } from '../operators/pareto/archive.js';
import { tournament } from '../operators/selection/tournament.js';
import { cascades } from '../operators/stages/cascades.js';
import { crossover } from '../operators/stages/crossover.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { mutate } from '../operators/stages/mutate.js';
import { select } from '../operators/stages/select.js';
import { trees } from '../operators/tree-space.js';
import type { Algorithm } from '../streams/algorithm.js';
import { exactFit } from '../streams/until.js';
import { keyOf, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { searchFields, treeOptions } from './search-options.js';

const MEASURES = { expressional: expressionalComplexity(), nonlinearity: orderOfNonlinearity() };

const paretoGpOptions = t.partial({
  ...searchFields,
  archiveSize: wholeNumber(1),
  cascade: wholeNumber(1),
  complexity: keyOf(MEASURES),
});

const FUNCTIONS = ['add', 'sub', 'mul', 'div', 'square', 'sqrt', 'exp', 'log'];

/** Pareto GP (Vladislavleva, Smits and den Hertog 2009): an archive of the front breeds with a short-lived population. */
export function paretoGp(options: t.TypeOf<typeof paretoGpOptions> = {}): Algorithm {
  const {
    populationSize = 100,
    archiveSize = 50,
    cascade = 10,
    complexity = 'expressional',
  } = decode(paretoGpOptions, options, 'the options');
  const { reinsert, within, outside } = archive(archiveSize);
  const create = rampedHalfAndHalf({ maxDepth: 4 });
  return {
    space: trees(treeOptions(options, { functions: FUNCTIONS, maxLength: 60, maxDepth: 15 })),
    populationSize: archiveSize + populationSize,
    poolSize: populationSize,
    create,
    recipe: pipe(
      select({ root: within(tournament(3)), donor: outside(tournament(5)) }),
      crossover(subtreeCrossover(), { probability: 0.95 }),
      mutate(anyMutation(), { onlyCopies: true }),
      cascades(cascade, create),
      evaluate([normalisedLoss(), MEASURES[complexity]], { tune: levenbergMarquardt() }),
    ),
    reinsert,
    until: exactFit(cascade),
  };
}
