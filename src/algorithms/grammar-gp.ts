import * as t from 'io-ts';
import { pipe } from 'rxjs';
import type { Coded } from '../operators/coded/coded.js';
import { derivations, type GrammarSpace } from '../operators/grammar/derivations.js';
import {
  derivationCrossover,
  derivationMutation,
  inDerivation,
  randomDerivation,
} from '../operators/grammar/variation.js';
import { levenbergMarquardt } from '../operators/objectives/levenberg-marquardt.js';
import { simplifiedSize } from '../operators/objectives/simplified-size.js';
import { normalisedLoss } from '../operators/objectives/tree-errors.js';
import { nsga2Survival } from '../operators/reinsertion/nsga2-survival.js';
import { crowdedTournament } from '../operators/selection/crowded-tournament.js';
import { crossover } from '../operators/stages/crossover.js';
import { dropDuplicates } from '../operators/stages/drop-duplicates.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { mutate } from '../operators/stages/mutate.js';
import { select } from '../operators/stages/select.js';
import type { Algorithm } from '../streams/algorithm.js';
import { exactFit } from '../streams/until.js';
import { text } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { searchFields, treeOptions } from './search-options.js';

const grammarOptions = t.partial({ ...searchFields, grammar: text });

const FUNCTIONS = ['add', 'sub', 'mul', 'div', 'square', 'sqrt', 'exp', 'log', 'sin'];

/** McDermott's system: derivations of a grammar, tuned constants, and NSGA-II on error and simplified size. */
export function grammarGp(options: t.TypeOf<typeof grammarOptions> = {}): Algorithm<Coded, GrammarSpace> {
  const { grammar, populationSize = 200 } = decode(grammarOptions, options, 'the options');
  const defaults = { maxLength: 60, maxDepth: 20, ...(grammar === undefined && { functions: FUNCTIONS }) };
  return {
    space: derivations({ ...treeOptions(options, defaults), grammar }),
    populationSize,
    create: randomDerivation(),
    recipe: pipe(
      select({ root: crowdedTournament(), donor: crowdedTournament() }),
      crossover(derivationCrossover(), { probability: 0.5 }),
      mutate(derivationMutation(), { onlyCopies: true }),
      dropDuplicates(),
      evaluate([normalisedLoss(), simplifiedSize()], {
        tune: inDerivation(levenbergMarquardt({ iterations: 5 })),
      }),
    ),
    reinsert: nsga2Survival(),
    until: exactFit(8),
  };
}
