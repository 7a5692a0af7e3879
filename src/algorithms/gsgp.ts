import * as t from 'io-ts';
import { pipe } from 'rxjs';
import { semanticError } from '../operators/geometric/semantic-error.js';
import { type Semantic, type SemanticSpace, semantics } from '../operators/geometric/semantics.js';
import {
  booleanCrossover,
  booleanMutation,
  geometricCrossover,
  geometricMutation,
  randomSemantic,
  stepField,
} from '../operators/geometric/variation.js';
import { generational } from '../operators/reinsertion/generational.js';
import { tournament } from '../operators/selection/tournament.js';
import { crossover } from '../operators/stages/crossover.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { mutate } from '../operators/stages/mutate.js';
import { select } from '../operators/stages/select.js';
import type { Algorithm } from '../streams/algorithm.js';
import { exactFit } from '../streams/until.js';
import { decode } from '../validation/decode.js';
import { searchFields, treeOptions } from './search-options.js';

const { populationSize: size, symbols } = searchFields;
const gsgpOptions = t.partial({ populationSize: size, symbols, step: stepField });

/** Geometric semantic GP for a real target. Its random trees have no division by default, and so no poles. */
export function gsgp(options: t.TypeOf<typeof gsgpOptions> = {}): Algorithm<Semantic, SemanticSpace> {
  const { step, populationSize = 200 } = decode(gsgpOptions, options, 'the options');
  return {
    space: semantics(treeOptions(options, { functions: ['add', 'sub', 'mul'] })),
    populationSize,
    create: randomSemantic({ scaled: true }),
    recipe: pipe(
      select({ root: tournament(10), donor: tournament(10) }),
      crossover(geometricCrossover(), { probability: 0.1 }),
      mutate(geometricMutation({ step }), { onlyCopies: true }),
      evaluate(semanticError()),
    ),
    reinsert: generational({ elites: 1 }),
    until: exactFit(),
  };
}

/** The same for a truth table, whose columns hold 0 and 1 or Booleans. */
export function booleanGsgp(
  options: { readonly populationSize?: number } = {},
): Algorithm<Semantic, SemanticSpace> {
  const { populationSize = 100 } = decode(t.partial({ populationSize: size }), options, 'the options');
  return {
    space: semantics({ functions: ['and', 'or', 'not'], weights: 'none', frequencies: { constant: 0 } }),
    populationSize,
    create: randomSemantic(),
    recipe: pipe(
      select({ root: tournament(4), donor: tournament(4) }),
      crossover(booleanCrossover()),
      mutate(booleanMutation()),
      evaluate(semanticError()),
    ),
    reinsert: generational({ elites: 1 }),
    until: exactFit(),
  };
}
