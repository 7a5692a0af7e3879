import * as t from 'io-ts';
import { pipe } from 'rxjs';
import { constant } from '../encoding/build.js';
import { basesIn, FFX_VARIANTS, ffxPath } from '../operators/enumeration/ffx-path.js';
import { nmse } from '../operators/objectives/tree-errors.js';
import { keepBest } from '../operators/reinsertion/keep-best.js';
import { uniform } from '../operators/selection/uniform.js';
import { branchOut } from '../operators/stages/branch-out.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { select } from '../operators/stages/select.js';
import { trees } from '../operators/tree-space.js';
import type { Algorithm } from '../streams/algorithm.js';
import { decode } from '../validation/decode.js';
import { searchFields, treeOptions } from './search-options.js';

const { symbols, maxLength, maxDepth } = searchFields;
const ffxOptions = t.partial({ symbols, maxLength, maxDepth });

const FUNCTIONS = ['add', 'sub', 'mul', 'div', 'sqrt', 'log', 'abs', 'fmax'];

/** Fast function extraction (McConaghy 2011): one generation of elastic-net paths, and a front of error against bases. */
export function ffx(options: t.TypeOf<typeof ffxOptions> = {}): Algorithm {
  const spaceOf = trees(
    treeOptions(decode(ffxOptions, options, 'the options'), {
      functions: FUNCTIONS,
      maxLength: 400,
      maxDepth: 300,
    }),
  );
  return {
    space: (problem) => ({ ...spaceOf(problem), size: basesIn }),
    populationSize: FFX_VARIANTS.length,
    create: ({ space }) => constant(space.vocabulary, 0),
    recipe: pipe(select({ root: uniform() }), branchOut(ffxPath()), evaluate(nmse())),
    reinsert: keepBest(),
    until: () => 'exhausted',
  };
}
