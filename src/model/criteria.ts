import type { Problem } from '../data/problem.js';
import { fold } from '../encoding/fold.js';
import { isTunable } from '../encoding/node.js';
import { positions } from '../encoding/subtrees.js';
import { evaluatorFor } from '../evaluation/evaluator.js';
import { squaredError } from '../evaluation/losses.js';
import { normalEquations } from '../evaluation/normal-equations.js';
import { MAX_PARAMETERS } from '../evaluation/parameters.js';
import { log } from '../math/exponential.js';
import { scalarFunction } from '../math/scalar.js';
import type { Fitted } from './front.js';

const ln = scalarFunction(1, log);
const constantsOf = ({ model }: Fitted) => positions(model.tree, isTunable).slice(0, MAX_PARAMETERS);
const misfit = ({ error }: Fitted, { rows }: Problem) => rows * ln(error);

function descriptionLength(fitted: Fitted, problem: Problem): number {
  const { tree, size } = fitted.model;
  const evaluator = evaluatorFor(problem, 64);
  const criterion = { loss: squaredError, scaled: false };
  const score = evaluator.score(tree, criterion);
  const parameters = constantsOf(fitted);
  const { matrix, size: width } = normalEquations(evaluator, tree, score, {
    criterion,
    parameters,
    rows: evaluator.data.all,
  });
  const digits = parameters.map(
    (at, index) => ln((tree.values[at] ** 2 * matrix[index * (width + 1)]) / score.error / 3) / 2,
  );
  const symbols = new Set<unknown>();
  fold(tree, {
    constant: () => symbols.add('c'),
    variable: (index) => symbols.add(index),
    call: (primitive) => symbols.add(primitive),
  });
  return (
    misfit(fitted, problem) +
    size * ln(symbols.size) +
    digits.reduce((sum, part) => sum + Math.max(part || 0, 0), 0)
  );
}

/** Rules for choosing among models. The lowest value wins. */
export const CRITERIA = {
  best: ({ error }: Fitted) => error,
  aic: (fitted: Fitted, problem: Problem) => misfit(fitted, problem) + constantsOf(fitted).length,
  bic: (fitted: Fitted, problem: Problem) =>
    misfit(fitted, problem) + (constantsOf(fitted).length * ln(problem.rows)) / 2,
  mdl: descriptionLength,
};
