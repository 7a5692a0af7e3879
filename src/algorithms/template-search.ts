import { pipe } from 'rxjs';
import { balanced } from '../operators/creation/balanced.js';
import { subtreeCrossover } from '../operators/crossover/subtree-crossover.js';
import { changeFunction } from '../operators/mutation/change-function.js';
import { changeVariable } from '../operators/mutation/change-variable.js';
import { neutralGrowth } from '../operators/mutation/neutral-growth.js';
import { oneOf } from '../operators/mutation/one-of.js';
import { removeSubtree } from '../operators/mutation/remove-subtree.js';
import { replaceSubtree } from '../operators/mutation/replace-subtree.js';
import { simplification } from '../operators/mutation/simplification.js';
import { sparseFit } from '../operators/mutation/sparse-fit.js';
import { normalisedLoss } from '../operators/objectives/tree-errors.js';
import { keepFront } from '../operators/reinsertion/keep-front.js';
import { uniform } from '../operators/selection/uniform.js';
import { crossover } from '../operators/stages/crossover.js';
import { dropDuplicates } from '../operators/stages/drop-duplicates.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { mutate } from '../operators/stages/mutate.js';
import { select } from '../operators/stages/select.js';
import type { TemplateOptions } from '../operators/template/template.js';
import { type Filled, type TemplateSpace, templates } from '../operators/template/template-space.js';
import {
  backfit,
  holeCrossover,
  inHole,
  jointTuning,
  randomFilling,
} from '../operators/template/variation.js';
import type { Algorithm } from '../streams/algorithm.js';
import { exactFit, firstOf, stagnation, stalled } from '../streams/until.js';
import { DEFAULT_SYMBOLS } from './default-symbols.js';
import type { DiscoveryOptions } from './discovery.js';

const growth = () =>
  oneOf(
    [neutralGrowth(), 4],
    [removeSubtree(), 1.5],
    [simplification(), 0.3],
    changeVariable(),
    changeFunction(),
    [replaceSubtree({ maxLength: 5 }), 2],
  );

/** Fits a template's parameters and searches its holes, with a front of the holes' length against the error. */
export function templateSearch(
  options: TemplateOptions & Omit<DiscoveryOptions, 'start' | 'maxSize'>,
): Algorithm<Filled, TemplateSpace> {
  const { symbols = DEFAULT_SYMBOLS, maxLength = 25, maxDepth = 10, patience = Infinity, ...rest } = options;
  return {
    space: templates({ ...rest, functions: symbols, maxLength, maxDepth }),
    populationSize: 60,
    poolSize: 64,
    create: randomFilling(balanced({ maxLength: 6 })),
    recipe: pipe(
      select<Filled, TemplateSpace>({ root: uniform(), donor: uniform() }),
      crossover(holeCrossover(subtreeCrossover()), { probability: 0.15 }),
      mutate(oneOf(inHole(growth()), [backfit(sparseFit()), 0.03]), { onlyCopies: true }),
      dropDuplicates(),
      evaluate(normalisedLoss({ linearScaling: false }), { tune: jointTuning() }),
    ),
    reinsert: keepFront({ depth: 2 }),
    restart: stalled(25),
    until: firstOf<Filled>(
      ({ front }) => (front[0].genome.holes.length === 0 ? 'starts' : undefined),
      exactFit(8),
      stagnation(patience),
    ),
    settings: { algorithm: 'template', ...rest, symbols, maxLength, maxDepth },
  };
}
