import * as t from 'io-ts';
import { isTunable } from '../../encoding/node.js';
import { positions } from '../../encoding/subtrees.js';
import { edited, type Tree } from '../../encoding/tree.js';
import { minimise } from '../../evaluation/cma-es.js';
import { fraction, positive, wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { unitOf } from '../creation/symbols.js';
import type { Objective, Tuner } from '../stages/evaluate.js';
import type { TreeSpace } from '../tree-space.js';

const cmaEsOptions = t.partial({
  /** For each child; 100 by default. */
  evaluations: wholeNumber(1),
  /** The first step, as a share of each number; 0.3 by default. */
  step: positive,
  /** The share of children that are tuned; 1 by default. */
  probability: fraction,
});

export type CmaEsOptions = t.TypeOf<typeof cmaEsOptions>;

/** Tunes a tree's constants and weights by CMA-ES. It needs no slopes, so it serves any objective. */
export function cmaEs(options: CmaEsOptions = {}): Tuner<Tree, TreeSpace, Objective<Tree, TreeSpace>> {
  const {
    evaluations = 100,
    step = 0.3,
    probability = 1,
  } = decode(cmaEsOptions, options, 'the options of `cmaEs`');
  return (genome, objective, context, random) => {
    const places = positions(genome, isTunable);
    if (places.length === 0 || !random.chance(probability)) return { genome };
    const units = places.map((at) => Math.abs(genome.values[at]) || unitOf(context.space, genome.nodes[at]));
    const movedBy = (point: Float64Array) =>
      edited(genome, (_, values) => {
        for (const [index, at] of places.entries()) values[at] += units[index] * point[index];
      });
    const valueAt = (point: Float64Array) => objective(movedBy(point), context, Infinity);
    const best = minimise(valueAt, new Float64Array(places.length), {
      evaluations,
      step,
      seed: random.split(),
    });
    context.spend(best.evaluations);
    return { genome: movedBy(best.point), value: best.value };
  };
}
