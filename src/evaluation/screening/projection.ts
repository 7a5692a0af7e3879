import { addMultiple, copyOf, dot, normalise } from './vectors.js';

/** A column of which less than this share is new adds only rounding. */
const DEPENDENT = 1e-6;

/** A linear least-squares fit, by modified Gram–Schmidt. */
export interface Projection {
  /** Orthonormal, with zeros for a column that the earlier ones explain. */
  readonly basis: readonly Float64Array[];
  /** Of length 1. */
  readonly residual: Float64Array;
  /** The sum of squared residuals. */
  readonly error: number;
  coefficients(): number[];
}

/** What is left of a column beside an orthonormal basis, and its part along each member of that. */
export function remainder(column: Float64Array, basis: readonly Float64Array[]) {
  const rest = copyOf(column);
  const parts = basis.map((unit) => {
    const part = dot(unit, rest);
    addMultiple(rest, -part, unit);
    return part;
  });
  return { rest, parts };
}

export function project(
  target: Float64Array,
  columns: readonly Float64Array[],
  dependent = DEPENDENT,
): Projection {
  const basis: Float64Array[] = [];
  function reduced(column: Float64Array) {
    const { rest, parts } = remainder(column, basis);
    return { rest, parts, length: normalise(rest) };
  }
  const triangle = columns.map((column) => {
    const { rest, parts, length } = reduced(column);
    const isNew = length > dependent * Math.max(...parts.map(Math.abs), 0) && length < Infinity;
    basis.push(isNew ? rest : rest.fill(0));
    return { parts, length: isNew ? length : Infinity };
  });
  const { rest: residual, parts: pending, length } = reduced(target);
  function coefficients(): number[] {
    const solved = [...pending];
    for (let last = solved.length - 1; last >= 0; last--) {
      solved[last] /= triangle[last].length;
      if (solved[last] === 0) continue;
      for (let earlier = 0; earlier < last; earlier++)
        solved[earlier] -= triangle[last].parts[earlier] * solved[last];
    }
    return solved;
  }
  return { basis, residual, error: length * length, coefficients };
}
