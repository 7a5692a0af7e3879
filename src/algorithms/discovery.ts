import { type MonoTypeOperatorFunction, type OperatorFunction, pipe } from 'rxjs';
import type { Tree } from '../encoding/tree.js';
import type { Child, Parents, Scored, Slot } from '../operators/candidate.js';
import { balanced } from '../operators/creation/balanced.js';
import { seeded } from '../operators/creation/seeded.js';
import { subtreeCrossover } from '../operators/crossover/subtree-crossover.js';
import { changeFunction } from '../operators/mutation/change-function.js';
import { changeVariable } from '../operators/mutation/change-variable.js';
import { groupFit } from '../operators/mutation/group-fit.js';
import { guidedGrowth } from '../operators/mutation/guided-growth.js';
import { mixture } from '../operators/mutation/mixture.js';
import { neutralGrowth } from '../operators/mutation/neutral-growth.js';
import { oneOf } from '../operators/mutation/one-of.js';
import { plainFit } from '../operators/mutation/plain-fit.js';
import { removeSubtree } from '../operators/mutation/remove-subtree.js';
import { replaceSubtree } from '../operators/mutation/replace-subtree.js';
import { simplification } from '../operators/mutation/simplification.js';
import { sparseFit } from '../operators/mutation/sparse-fit.js';
import type { TreeMutation } from '../operators/mutation/tree-mutation.js';
import { levenbergMarquardt } from '../operators/objectives/levenberg-marquardt.js';
import { penalisedLoss } from '../operators/objectives/penalised-loss.js';
import { keepFront } from '../operators/reinsertion/keep-front.js';
import { tournament } from '../operators/selection/tournament.js';
import { crossover } from '../operators/stages/crossover.js';
import { dropDuplicates } from '../operators/stages/drop-duplicates.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { mutate } from '../operators/stages/mutate.js';
import { preferSafe } from '../operators/stages/prefer-safe.js';
import { race } from '../operators/stages/race.js';
import { select } from '../operators/stages/select.js';
import { type TreeSpace, trees } from '../operators/tree-space.js';
import { inGroups } from '../operators/units/in-groups.js';
import type { Algorithm } from '../streams/algorithm.js';
import { exactFit, firstOf, stagnation, stalled } from '../streams/until.js';
import { DEFAULT_SYMBOLS } from './default-symbols.js';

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

const refinement = () =>
  oneOf(
    [neutralGrowth(), 5],
    [guidedGrowth(), 1],
    [removeSubtree(), 1],
    [simplification(), 0.1],
    [changeVariable(), 1],
    [changeFunction(), 0.5],
    [replaceSubtree({ maxLength: 5 }), 0.5],
  );

/** Proposals cost as much as a whole generation each. They come in bursts, which keeps all threads equally busy. */
export function variation(): TreeMutation {
  const usual = refinement();
  const opening = oneOf([usual, 1], [sparseFit({ thorough: false }), 0.06]);
  const burst = oneOf([usual, 1], [sparseFit(), 0.1], [groupFit(), 0.025]);
  const grouped = oneOf([burst, 1], [inGroups(sparseFit()), 0.15], [inGroups(plainFit()), 0.2]);
  return mixture((_, { generation, population, space }) => {
    if (generation <= 1) return opening;
    const looksLawful = population.members.some(({ fitness }) => fitness[0] < 0.02);
    const every = looksLawful || space.laws?.units ? 4 : generation > 200 ? 30 : Infinity;
    return generation % every === 0 ? (space.laws?.units ? grouped : burst) : usual;
  });
}

/** The search behind `fit`: a small, distinct population that grows term by term, and races its children. */
export function discovery(
  {
    symbols = DEFAULT_SYMBOLS,
    maxLength = 100,
    maxDepth = 20,
    maxSize = Infinity,
    loss,
    start,
    patience = Infinity,
  }: DiscoveryOptions = {},
  stages: DiscoveryStages = {},
): Algorithm {
  const objective = penalisedLoss({ perNode: 2, leastShare: 0.0007 });
  return {
    space: trees({
      functions: symbols,
      maxLength: Math.min(maxLength, start === undefined ? maxSize : Infinity),
      maxDepth,
      loss,
    }),
    populationSize: 100,
    poolSize: 64,
    create: stages.create ?? seeded(start === undefined ? [] : [start], balanced({ maxLength: 10 })),
    recipe: pipe(
      stages.select ?? select<Tree, TreeSpace>({ root: tournament(3), donor: tournament(2) }),
      stages.crossover ?? crossover(subtreeCrossover(), { probability: 0.2 }),
      stages.mutate ?? mutate(variation(), { onlyCopies: true }),
      stages.screen ?? pipe(dropDuplicates(), race(objective, { rows: 256 })),
      stages.evaluate ??
        pipe(
          evaluate(objective, {
            tune: levenbergMarquardt({ iterations: 3, tolerance: 1e-4 }),
            dropHopeless: true,
          }),
          preferSafe(0.1),
        ),
    ),
    reinsert: stages.reinsert ?? keepFront({ depth: 1 }),
    restart: stalled(40),
    until: firstOf(exactFit(8), stagnation(patience)),
    settings: {
      algorithm: 'discovery',
      symbols,
      maxLength,
      maxDepth,
      maxSize,
      loss: loss ?? 'mse',
      start,
      stages: Object.keys(stages),
    },
  };
}
