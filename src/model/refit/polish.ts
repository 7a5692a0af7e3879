import { squaredError } from '../../evaluation/losses.js';
import { gradients } from '../../evaluation/outputs.js';
import type { Landscape, Point } from '../../evaluation/parametric/landscape.js';
import { treeAt, within } from '../../evaluation/parametric/parametric.js';
import { project } from '../../evaluation/screening/projection.js';
import { addMultiple } from '../../evaluation/screening/vectors.js';
import { columnsFor, predictions } from '../score.js';

const DEPENDENT = 1e-12;
const LEAST_GAIN = 1e-9;
const MOST_CELLS = 2e7;

/**
 * A Gauss–Newton step by Gram–Schmidt, if it gains anything. The normal equations square the condition, and so
 * cannot tell the slope of a timestamp from an offset.
 */
export function polished(landscape: Landscape, point: Point): Point {
  const { formula, problem, loss } = landscape;
  const { rows, target, weights } = problem;
  if (loss !== squaredError || rows * formula.leaves.length > MOST_CELLS) return point;
  const tree = treeAt(formula, point.values);
  const weighted = (column: Float64Array) =>
    weights ? column.map((value, row) => value * Math.sqrt(weights[row])) : column;
  const slopes = point.values.map(() => new Float64Array(rows));
  for (const [at, slope] of gradients(tree, formula.leaves, columnsFor(tree, problem), rows).entries())
    addMultiple(slopes[formula.owners[at]], 1, weighted(slope));
  const residuals = predictions(tree, problem).map((value, row) => target.values[row] - value);
  const changes = project(weighted(residuals), slopes, DEPENDENT).coefficients();
  const next = landscape.at(
    point.values.map((value, at) => within(formula.parameters[at], value + changes[at])),
  );
  return next.error < point.error * (1 - LEAST_GAIN) ? next : point;
}
