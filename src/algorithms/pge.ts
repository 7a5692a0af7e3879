import * as t from 'io-ts';
import { pipe } from 'rxjs';
import { constant } from '../encoding/build.js';
import { grammarExpansions } from '../operators/enumeration/grammar-expansions.js';
import { levenbergMarquardt } from '../operators/objectives/levenberg-marquardt.js';
import { normalisedLoss } from '../operators/objectives/tree-errors.js';
import { paretoQueue } from '../operators/pareto/priority-queue.js';
import { branchOut } from '../operators/stages/branch-out.js';
import { dropDuplicates } from '../operators/stages/drop-duplicates.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { trees } from '../operators/tree-space.js';
import type { Algorithm } from '../streams/algorithm.js';
import { exactFit, firstOf } from '../streams/until.js';
import { wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { searchFields, treeOptions } from './search-options.js';

const pgeOptions = t.partial({ ...searchFields, pops: wholeNumber(1, 1000) });

const FUNCTIONS = ['add', 'sub', 'mul', 'div', 'sqrt', 'exp', 'log', 'sin', 'cos'];
/** Each formula's expansions are spread over this many slots, and so over the threads. */
const SHARES = 16;

/** Prioritized grammar enumeration (Worm and Chiu 2013). It draws no random number. `populationSize` bounds its queue. */
export function pge(options: t.TypeOf<typeof pgeOptions> = {}): Algorithm {
  const { populationSize = 5000, pops } = decode(pgeOptions, options, 'the options');
  const { poolSize, pop, reinsert, until } = paretoQueue({ pops, shares: SHARES });
  return {
    space: trees(treeOptions(options, { functions: FUNCTIONS, maxLength: 60, maxDepth: 30 })),
    populationSize,
    poolSize,
    create: ({ space }) => constant(space.vocabulary, 1),
    recipe: pipe(
      pop(),
      branchOut(grammarExpansions(SHARES)),
      dropDuplicates(),
      evaluate(normalisedLoss(), { tune: levenbergMarquardt({ iterations: 6 }) }),
    ),
    reinsert,
    until: firstOf(exactFit(1), until),
  };
}
