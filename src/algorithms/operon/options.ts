import * as t from 'io-ts';
import { limitFields } from '../../operators/tree-space.js';
import { sizeFields } from '../../streams/run-options.js';
import {
  fraction,
  keyOf,
  names,
  numberThat,
  positive,
  text,
  trueOrFalse,
  wholeNumber,
} from '../../validation/codecs.js';
import { OBJECTIVES, REINSERTERS } from './parts.js';

export const gpOptions = t.partial({
  ...limitFields,
  ...sizeFields,
  /** Functions, and the leaves `constant` and `variable`. */
  symbols: names,
  symbolic: trueOrFalse,
  creator: text,
  femaleSelector: text,
  maleSelector: text,
  crossoverProbability: fraction,
  crossoverInternalProbability: fraction,
  mutationProbability: fraction,
  mutators: names,
  objective: keyOf(OBJECTIVES),
  linearScaling: trueOrFalse,
  iterations: wholeNumber(0),
  localSearchProbability: fraction,
  lamarckianProbability: fraction,
  transpositionCache: trueOrFalse,
  offspringGenerator: text,
  selectionPressure: positive,
  reinserter: keyOf(REINSERTERS),
  elitism: wholeNumber(0),
  epsilon: numberThat('a number of at least 0', (value) => value >= 0),
});

/** Operon's flags, in camel case and with the same values. */
export type GpOptions = t.TypeOf<typeof gpOptions>;

export const LEAVES = ['constant', 'variable'];

export const GP_DEFAULTS = {
  maxLength: 50,
  maxDepth: 10,
  populationSize: 1000,
  poolSize: 1000,
  symbols: ['add', 'sub', 'mul', 'div', ...LEAVES],
  symbolic: false,
  creator: 'btc',
  femaleSelector: 'tournament',
  maleSelector: 'tournament',
  crossoverProbability: 1,
  crossoverInternalProbability: 0.9,
  mutationProbability: 0.25,
  mutators: [
    'onepoint',
    'changevar',
    'changefunc',
    'replacesubtree',
    'insertsubtree',
    'removesubtree',
    'discretepoint',
  ],
  objective: 'r2',
  linearScaling: true,
  iterations: 0,
  localSearchProbability: 1,
  lamarckianProbability: 1,
  transpositionCache: false,
  offspringGenerator: 'basic',
  selectionPressure: 100,
  reinserter: 'keep-best',
  elitism: 1,
  epsilon: 1e-6,
} satisfies Required<GpOptions>;
