// Our operators under the names that Operon's flags give them.
import { type OperatorFunction, pipe } from 'rxjs';
import type { Tree } from '../../encoding/tree.js';
import { betterThanParents } from '../../operators/acceptance/better-than-parents.js';
import type { Parents, Scored, Slot } from '../../operators/candidate.js';
import { balanced } from '../../operators/creation/balanced.js';
import type { TreeCreator } from '../../operators/creation/creator.js';
import { grow } from '../../operators/creation/grow.js';
import { ptc2 } from '../../operators/creation/ptc2.js';
import { changeFunction } from '../../operators/mutation/change-function.js';
import { changeVariable } from '../../operators/mutation/change-variable.js';
import { discretePoint } from '../../operators/mutation/discrete-point.js';
import { insertSubtree } from '../../operators/mutation/insert-subtree.js';
import { multiPoint } from '../../operators/mutation/multi-point.js';
import { oneOf } from '../../operators/mutation/one-of.js';
import { onePoint } from '../../operators/mutation/one-point.js';
import { removeSubtree } from '../../operators/mutation/remove-subtree.js';
import { replaceSubtree } from '../../operators/mutation/replace-subtree.js';
import { shuffleSubtrees } from '../../operators/mutation/shuffle-subtrees.js';
import type { TreeMutation } from '../../operators/mutation/tree-mutation.js';
import { named } from '../../operators/named.js';
import { mae, mse, nmse, r2, rmse } from '../../operators/objectives/tree-errors.js';
import { displaceWorse } from '../../operators/reinsertion/displace-worse.js';
import { replaceWorst } from '../../operators/reinsertion/replace-worst.js';
import { proportional } from '../../operators/selection/proportional.js';
import { uniform } from '../../operators/selection/uniform.js';
import { accept } from '../../operators/stages/accept.js';
import { brood, polygenic } from '../../operators/stages/brood.js';
import type { Selector } from '../../operators/stages/select.js';
import { limitFields, type TreeSpace } from '../../operators/tree-space.js';
import type { Algorithm } from '../../streams/algorithm.js';
import { fraction, positive, wholeNumber } from '../../validation/codecs.js';
import { FieldError } from '../../validation/field-error.js';
import { type Maker, specified } from './specification.js';

/** The squared correlation is the R² of the scaled tree. */
export const OBJECTIVES = { r2, c2: () => r2(), nmse, mse, rmse, mae };
export const REINSERTERS = { 'keep-best': displaceWorse, 'replace-worst': replaceWorst };

const count = wholeNumber(1);

export const selectorFrom = (option: string, text: string, contest: (size: number) => Selector): Selector =>
  specified<Selector>(option, text, {
    tournament: [[count], (size = 5) => contest(size)],
    proportional: [[], proportional],
    random: [[], uniform],
  });

/** The first creator makes the population, and the second the subtrees of mutations. */
export function creatorsFrom(text: string, minLength: number): readonly [TreeCreator, TreeCreator] {
  const settings = [fraction, limitFields.maxDepth, limitFields.maxDepth, limitFields.maxLength];
  const byLength = (create: typeof balanced): Maker<[TreeCreator, TreeCreator]> => [
    settings,
    (bias, _minDepth, _maxDepth, maxLength = Infinity) => [
      create({ bias, minLength: Math.min(minLength, maxLength), ...(maxLength < Infinity && { maxLength }) }),
      create({ bias }),
    ],
  ];
  return specified('creator', text, {
    btc: byLength(balanced),
    ptc2: byLength(ptc2),
    grow: [
      settings,
      (_bias, minDepth = 1, maxDepth = Math.max(minDepth, 5)) => {
        if (minDepth > maxDepth)
          throw new FieldError('the options', 'creator', 'has its mindepth above its maxdepth.');
        return [grow({ minDepth, maxDepth }), grow({ minDepth, maxDepth })];
      },
    ],
  });
}

export function mutationFrom(list: readonly string[], create: TreeCreator): TreeMutation {
  const mutations = {
    onepoint: onePoint(),
    multipoint: multiPoint(),
    discretepoint: discretePoint(),
    changevar: changeVariable(),
    changefunc: changeFunction(),
    replacesubtree: replaceSubtree({ create }),
    insertsubtree: insertSubtree(),
    removesubtree: named('replaceByLeaf', replaceSubtree({ maxLength: 1 })),
    removechild: removeSubtree(),
    shuffle: shuffleSubtrees(),
  };
  const makers = Object.entries(mutations).map(
    ([name, mutation]): [string, Maker<[TreeMutation, number]>] => [
      name,
      [[positive], (weight = 1) => [mutation, weight]],
    ],
  );
  return oneOf(...list.map((text) => specified('mutators', text, Object.fromEntries(makers))));
}

/** How the two halves of an attempt at a child make up a recipe. */
export function generatorFrom(
  text: string,
  pressure: number,
  parents: OperatorFunction<Slot<Tree, TreeSpace>, Parents<Tree, TreeSpace>>,
  child: OperatorFunction<Parents<Tree, TreeSpace>, Scored<Tree, TreeSpace>>,
): Pick<Algorithm, 'recipe' | 'offspringSelection'> {
  return specified<Pick<Algorithm, 'recipe' | 'offspringSelection'>>('offspringGenerator', text, {
    basic: [[], () => ({ recipe: pipe(parents, child) })],
    os: [
      [positive, fraction],
      (maxPressure = pressure, comparisonFactor = 0) => ({
        recipe: pipe(parents, child, accept(betterThanParents({ comparisonFactor, ties: true }))),
        offspringSelection: { maxPressure },
      }),
    ],
    // Operon's help gives a brood two numbers, and it reads only the first.
    brood: [[count, count], (size = 10) => ({ recipe: pipe(parents, brood(size, child)) })],
    poly: [[count], (size = 10) => ({ recipe: polygenic(size, pipe(parents, child)) })],
  });
}
