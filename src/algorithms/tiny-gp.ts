import * as t from 'io-ts';
import { pipe } from 'rxjs';
import { grow } from '../operators/creation/grow.js';
import { subtreeCrossover } from '../operators/crossover/subtree-crossover.js';
import { changeFunction } from '../operators/mutation/change-function.js';
import { changeVariable } from '../operators/mutation/change-variable.js';
import { oneOf } from '../operators/mutation/one-of.js';
import { onePoint } from '../operators/mutation/one-point.js';
import { normalisedLoss } from '../operators/objectives/tree-errors.js';
import { steadyState } from '../operators/reinsertion/steady-state.js';
import { tournament } from '../operators/selection/tournament.js';
import { crossover } from '../operators/stages/crossover.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { mutate } from '../operators/stages/mutate.js';
import { select } from '../operators/stages/select.js';
import { trees } from '../operators/tree-space.js';
import type { Algorithm } from '../streams/algorithm.js';
import { fraction, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { searchFields, treeOptions } from './search-options.js';

const tinyGpOptions = t.partial({ ...searchFields, tournamentSize: wholeNumber(1), recombination: fraction });

/** Children are bred this many at a time, and then enter one by one. A round for each would take longer than the child. */
const BATCH = 20;

/** TinyGP (Poli 2004): steady state, where each child replaces the loser of a tournament. */
export function tinyGp(options: t.TypeOf<typeof tinyGpOptions> = {}): Algorithm {
  const {
    populationSize = 300,
    tournamentSize = 2,
    recombination = 0.9,
  } = decode(tinyGpOptions, options, 'the options');
  return {
    space: trees(treeOptions(options, { maxLength: 64, maxDepth: 20 })),
    populationSize,
    poolSize: Math.min(BATCH, populationSize),
    create: grow({ maxDepth: 5 }),
    recipe: pipe(
      select({ root: tournament(tournamentSize), donor: tournament(tournamentSize) }),
      crossover(subtreeCrossover(), { probability: recombination }),
      mutate(oneOf(onePoint(), changeVariable(), changeFunction()), { onlyCopies: true }),
      evaluate(normalisedLoss()),
    ),
    reinsert: steadyState({ tournament: tournamentSize }),
  };
}
