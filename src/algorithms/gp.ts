import { pipe } from 'rxjs';
import { balanced } from '../operators/creation/balanced.js';
import { subtreeCrossover } from '../operators/crossover/subtree-crossover.js';
import { changeFunction } from '../operators/mutation/change-function.js';
import { changeVariable } from '../operators/mutation/change-variable.js';
import { discretePoint } from '../operators/mutation/discrete-point.js';
import { oneOf } from '../operators/mutation/one-of.js';
import { onePoint } from '../operators/mutation/one-point.js';
import { replaceSubtree } from '../operators/mutation/replace-subtree.js';
import { levenbergMarquardt } from '../operators/objectives/levenberg-marquardt.js';
import { mae, mse, nmse, r2, rmse } from '../operators/objectives/tree-errors.js';
import { displaceWorse } from '../operators/reinsertion/displace-worse.js';
import { replaceWorst } from '../operators/reinsertion/replace-worst.js';
import { tournament } from '../operators/selection/tournament.js';
import { crossover } from '../operators/stages/crossover.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { mutate } from '../operators/stages/mutate.js';
import { select } from '../operators/stages/select.js';
import { trees } from '../operators/tree-space.js';
import type { Algorithm } from '../streams/algorithm.js';

export const OBJECTIVES = { r2, nmse, mse, rmse, mae };
export const REINSERTERS = { 'keep-best': displaceWorse, 'replace-worst': replaceWorst };

export interface GpOptions {
  readonly symbols?: readonly string[];
  readonly maxLength?: number;
  readonly maxDepth?: number;
  readonly populationSize?: number;
  readonly poolSize?: number;
  readonly objective?: keyof typeof OBJECTIVES;
  readonly linearScaling?: boolean;
  /** Steps of Levenberg–Marquardt for each tree. */
  readonly iterations?: number;
  readonly crossoverProbability?: number;
  readonly crossoverInternalProbability?: number;
  readonly mutationProbability?: number;
  /** The sizes of the tournaments for the root parent and for the donor. */
  readonly femaleTournament?: number;
  readonly maleTournament?: number;
  readonly reinserter?: keyof typeof REINSERTERS;
  readonly elitism?: number;
}

/** Standard genetic programming, with Operon's operators and defaults. */
export const gp = ({
  symbols,
  maxLength,
  maxDepth,
  populationSize = 1000,
  poolSize = 1000,
  objective = 'r2',
  linearScaling,
  iterations = 0,
  crossoverProbability = 1,
  crossoverInternalProbability = 0.9,
  mutationProbability = 0.25,
  femaleTournament = 5,
  maleTournament = 5,
  reinserter = 'keep-best',
  elitism = 1,
}: GpOptions = {}): Algorithm => ({
  space: trees({ functions: symbols, maxLength, maxDepth, weights: 'absolute' }),
  populationSize,
  poolSize,
  create: balanced(),
  recipe: pipe(
    select({ root: tournament(femaleTournament), donor: tournament(maleTournament) }),
    crossover(subtreeCrossover({ internalBias: crossoverInternalProbability }), {
      probability: crossoverProbability,
    }),
    mutate(
      oneOf(
        onePoint(),
        discretePoint(),
        changeVariable(),
        changeFunction(),
        replaceSubtree(),
        replaceSubtree({ maxLength: 1 }),
      ),
      // Operon draws from seven mutations, but its insertion never acts on functions of fixed arity.
      { probability: (mutationProbability * 6) / 7 },
    ),
    evaluate(OBJECTIVES[objective]({ linearScaling }), {
      tune: iterations > 0 ? levenbergMarquardt({ iterations }) : undefined,
      dropHopeless: iterations === 0,
    }),
  ),
  reinsert: REINSERTERS[reinserter]({ elites: elitism }),
});
