import * as t from 'io-ts';
import { filter, type MonoTypeOperatorFunction, map, pipe } from 'rxjs';
import type { Tree } from '../../encoding/tree.js';
import { tuneConstants } from '../../evaluation/least-squares.js';
import { branch } from '../../random/mix.js';
import { Random } from '../../random/random.js';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { type Child, isNewcomer } from '../candidate.js';
import type { Individual } from '../individual.js';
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

/** A parent's children share a sample for this long, which spares tuning the parent for each. */
const GENERATIONS_PER_SAMPLE = 4;
/** A sample this small may hide a gain of a hundredth. */
const SLACK = 1.01;

type TreeChild = Child<Tree, TreeSpace>;

/**
 * Tunes each child on a sample of rows, and drops it unless it could survive. Some samples are harder
 * than others, and tuning flatters, so the root parent is tuned on the same one and sets the pace. `objective` must be the one
 * that `evaluate` then scores the survivors by: an error on a sample is never a fitness.
 */
export function race(objective: TreeError, options: RaceOptions = {}): MonoTypeOperatorFunction<TreeChild> {
  const { rows = 256, iterations = 2 } = decode(raceOptions, options, 'the options of `race`');
  const { criterionIn, toError } = objective;
  const paces = new WeakMap<Individual, { readonly period: number; readonly pace: number }>();
  function heat(child: TreeChild): TreeChild | undefined {
    const { context, genome, parents } = child;
    const evaluator = evaluatorOf(context);
    const { data } = evaluator;
    if (isNewcomer(child) || data.all.to < 2 * rows) return child;
    const [parent] = parents;
    const period = Math.floor(context.generation / GENERATIONS_PER_SAMPLE);
    const sample = data.sample(rows, new Random(branch(parent.id, period)));
    const tuned = (start: Tree, goal: number) =>
      tuneConstants(evaluator, start, criterionIn(context.space), {
        iterations,
        rows: sample,
        tolerance: 1e-3,
        goal,
      });
    let known = paces.get(parent);
    if (known?.period !== period) {
      known = {
        period,
        pace: tuned(parent.genome, Infinity).score.error / toError(parent.fitness[0], parent.genome, context),
      };
      paces.set(parent, known);
    }
    const goal =
      known.pace * toError(context.survivalBound(context.space.size(genome)), genome, context) * SLACK ||
      Infinity;
    const { tree, score, passes } = tuned(genome, goal);
    context.spend((passes + 1) * data.share(sample));
    return score.error <= goal ? varied(child, tree) : undefined;
  }
  return pipe(
    map(heat),
    filter((child) => child !== undefined),
  );
}
