import { filter, type MonoTypeOperatorFunction, map, pipe } from 'rxjs';
import type { Tree } from '../../encoding/tree.js';
import { tuneConstants } from '../../evaluation/least-squares.js';
import { Random } from '../../random/random.js';
import { type Child, isNewcomer } from '../candidate.js';
import { evaluatorOf, type TreeError } from '../objectives/tree-errors.js';
import type { TreeSpace } from '../tree-space.js';
import { varied } from './varied.js';

export function race(
  objective: TreeError,
  { rows = 256, iterations = 2, margin = 0 } = {},
): MonoTypeOperatorFunction<Child<Tree, TreeSpace>> {
  function heat(child: Child<Tree, TreeSpace>): Child<Tree, TreeSpace> | undefined {
    const { context, genome, parents } = child;
    const evaluator = evaluatorOf(context);
    const { data } = evaluator;
    if (isNewcomer(child) || data.all.to < 2 * rows) return child;
    const sample = data.sample(rows, new Random(child.key));
    const [parent] = parents;
    const bound = objective.toError(context.survivalBound(context.space.size(genome)), context);
    const pace =
      evaluator.score(parent.genome, objective.criterion, sample).error /
      objective.toError(parent.fitness[0], context);
    const goal = bound * pace * (1 + margin) || Infinity;
    const { tree, score, passes } = tuneConstants(evaluator, genome, objective.criterion, {
      iterations,
      rows: sample,
      tolerance: 1e-3,
      goal,
    });
    context.spend((passes + 1) * data.share(sample));
    return score.error <= goal ? varied(child, tree) : undefined;
  }
  return pipe(
    map(heat),
    filter((child) => child !== undefined),
  );
}
