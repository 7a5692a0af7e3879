import * as t from 'io-ts';
import { filter, type MonoTypeOperatorFunction, map, pipe } from 'rxjs';
import type { Tree } from '../../encoding/tree.js';
import { tuneConstants } from '../../evaluation/least-squares.js';
import { Random } from '../../random/random.js';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { type Child, isNewcomer } from '../candidate.js';
import { evaluatorOf, type TreeError } from '../objectives/tree-errors.js';
import type { TreeSpace } from '../tree-space.js';
import { varied } from './varied.js';

export interface RaceOptions {
  /** The size of the sample; 256 by default. With fewer than twice as many rows there is no race. */
  readonly rows?: number;
  /** Steps of tuning on the sample; 2 by default. */
  readonly iterations?: number;
}

const raceOptions = t.partial({ rows: wholeNumber(1), iterations: wholeNumber(0) });

type TreeChild = Child<Tree, TreeSpace>;

/**
 * Tunes each child on a sample of rows, and drops it unless it could survive. Some samples are harder
 * than others, so the root parent runs the same one and sets the pace. `objective` must be the one
 * that `evaluate` then scores the survivors by: an error on a sample is never a fitness.
 */
export function race(objective: TreeError, options: RaceOptions = {}): MonoTypeOperatorFunction<TreeChild> {
  const { rows = 256, iterations = 2 } = decode(raceOptions, options, 'the options of `race`');
  const { criterionIn, toError } = objective;
  function heat(child: TreeChild): TreeChild | undefined {
    const { context, genome, parents } = child;
    const evaluator = evaluatorOf(context);
    const { data } = evaluator;
    if (isNewcomer(child) || data.all.to < 2 * rows) return child;
    const criterion = criterionIn(context.space);
    const sample = data.sample(rows, new Random(child.key));
    const [parent] = parents;
    const pace =
      evaluator.score(parent.genome, criterion, sample).error /
      toError(parent.fitness[0], parent.genome, context);
    const goal =
      pace * toError(context.survivalBound(context.space.size(genome)), genome, context) || Infinity;
    const { tree, score, passes } = tuneConstants(evaluator, genome, criterion, {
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
