import type { Problem } from '../data/problem.js';
import type { Tree } from '../encoding/tree.js';
import { type Loss, squaredError } from '../evaluation/losses.js';
import { evidenceOf } from './evidence.js';
import { Model } from './model.js';

export interface FittedModelOptions {
  /** The loss that the constants were tuned for. The squared error by default. */
  readonly loss?: Loss;
  readonly length?: number;
  /** The formulas to keep beside it. A `Model` among them keeps its length. */
  readonly front?: readonly (Tree | Model)[];
  /** The name of the column of weights or standard errors, which scores and intervals then look for. */
  readonly weighedBy?: string;
}

/** A tree whose scale and offset are written in, with what the problem's rows say of it. It keeps no rows. */
export function fittedModel(
  tree: Tree,
  problem: Problem,
  { loss = squaredError, length, front = [], weighedBy = problem.weighedBy }: FittedModelOptions = {},
): Model {
  const members = front.map((member) =>
    member instanceof Model
      ? fittedModel(member.tree, problem, { loss, weighedBy, length: member.length })
      : fittedModel(member, problem, { loss, weighedBy }),
  );
  return new Model(tree, problem.target.name, length, evidenceOf(tree, problem, loss, weighedBy), members);
}
