import { type MonoTypeOperatorFunction, type OperatorFunction, pipe } from 'rxjs';
import type { Tree } from '../encoding/tree.js';
import type { Child, Parents, Scored, Slot } from '../operators/candidate.js';
import { balanced } from '../operators/creation/balanced.js';
import { seeded } from '../operators/creation/seeded.js';
import { subtreeCrossover } from '../operators/crossover/subtree-crossover.js';
import { changeFunction } from '../operators/mutation/change-function.js';
import { changeVariable } from '../operators/mutation/change-variable.js';
import { guidedGrowth } from '../operators/mutation/guided-growth.js';
import { neutralGrowth } from '../operators/mutation/neutral-growth.js';
import { oneOf } from '../operators/mutation/one-of.js';
import { removeSubtree } from '../operators/mutation/remove-subtree.js';
import { replaceSubtree } from '../operators/mutation/replace-subtree.js';
import { sparseFit } from '../operators/mutation/sparse-fit.js';
import { levenbergMarquardt } from '../operators/objectives/levenberg-marquardt.js';
import { penalisedLoss } from '../operators/objectives/penalised-loss.js';
import { keepBest } from '../operators/reinsertion/keep-best.js';
import { tournament } from '../operators/selection/tournament.js';
import { crossover } from '../operators/stages/crossover.js';
import { dropDuplicates } from '../operators/stages/drop-duplicates.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { mutate } from '../operators/stages/mutate.js';
import { race } from '../operators/stages/race.js';
import { select } from '../operators/stages/select.js';
import { type TreeSpace, trees } from '../operators/tree-space.js';
import type { Algorithm } from '../streams/algorithm.js';
import { firstOf, stagnation } from '../streams/until.js';

const K = (name: string, value: number) => Number(globalThis.process?.env[name] ?? value);
export const DEFAULT_SYMBOLS = [
  'add',
  'sub',
  'mul',
  'div',
  'square',
  'pow',
  'sqrt',
  'exp',
  'log',
  'sin',
  'cos',
];

export interface DiscoveryOptions {
  readonly symbols?: readonly string[];
  readonly maxLength?: number;
  readonly maxDepth?: number;
  /** No formula of more nodes than this can be within the size limit. */
  readonly maxSize?: number;
  readonly loss?: string;
  /** A formula for the first generation. */
  readonly start?: string;
  /** Ends the search after this many generations without improvement. */
  readonly patience?: number;
}

/** Replacements for the parts of `discovery`, by name. */
export interface DiscoveryStages extends Partial<Pick<Algorithm, 'create' | 'reinsert'>> {
  readonly select?: OperatorFunction<Slot<Tree, TreeSpace>, Parents<Tree, TreeSpace>>;
  readonly crossover?: OperatorFunction<Parents<Tree, TreeSpace>, Child<Tree, TreeSpace>>;
  readonly mutate?: MonoTypeOperatorFunction<Child<Tree, TreeSpace>>;
  readonly screen?: MonoTypeOperatorFunction<Child<Tree, TreeSpace>>;
  readonly evaluate?: OperatorFunction<Child<Tree, TreeSpace>, Scored<Tree, TreeSpace>>;
}

/** An error this small is the rounding of 64 bits. */
const EXACT = 1e-26;

/** The search behind `fit`: a small, distinct population that grows term by term, and races its children. */
export const discovery = (
  {
    symbols = DEFAULT_SYMBOLS,
    maxLength = 50,
    maxDepth = 20,
    maxSize = Infinity,
    loss,
    start,
    patience = Infinity,
  }: DiscoveryOptions = {},
  stages: DiscoveryStages = {},
): Algorithm => ({
  space: trees({
    functions: symbols,
    maxLength: Math.min(maxLength, start === undefined ? maxSize : Infinity),
    maxDepth,
    loss,
  }),
  populationSize: 100,
  poolSize: 300,
  create: stages.create ?? seeded(start === undefined ? [] : [start], balanced({ maxLength: 10 })),
  recipe: pipe(
    stages.select ?? select<Tree, TreeSpace>({ root: tournament(3), donor: tournament(2) }),
    stages.crossover ?? crossover(subtreeCrossover(), { probability: 0.15 }),
    stages.mutate ??
      mutate(
        oneOf(
          [neutralGrowth(), K('NG', 6)],
          [guidedGrowth(), K('GG', 0.5)],
          [sparseFit(), K('SF', 0.08)],
          removeSubtree(),
          changeVariable(),
          [changeFunction(), 0.5],
          [replaceSubtree({ maxLength: 5 }), 0.5],
        ),
        { onlyCopies: true },
      ),
    stages.screen ?? pipe(dropDuplicates(), race(penalisedLoss())),
    stages.evaluate ??
      evaluate(penalisedLoss(), { tune: levenbergMarquardt({ iterations: 2 }), dropHopeless: true }),
  ),
  reinsert: stages.reinsert ?? keepBest({ distinct: true }),
  until: firstOf(
    ({ front }) => (front[front.length - 1].fitness[0] < EXACT ? 'exact' : undefined),
    stagnation(patience),
  ),
});
