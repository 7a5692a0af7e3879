import { dot } from './screening/vectors.js';

/** The products of all pairs of columns, and last the target, summed over some rows. */
export type Gram = readonly Float64Array[];

export function gramOf(columns: readonly Float64Array[], rows: ArrayLike<number>): Gram {
  const gram = columns.map(() => new Float64Array(columns.length));
  const cells = new Float64Array(columns.length);
  for (let at = 0; at < rows.length; at++) {
    for (let one = 0; one < columns.length; one++) {
      cells[one] = columns[one][rows[at]];
      const sums = gram[one];
      for (let other = 0; other <= one; other++) sums[other] += cells[one] * cells[other];
    }
  }
  for (const [one, sums] of gram.entries())
    for (let other = 0; other < one; other++) gram[other][one] = sums[other];
  return gram;
}

/** Rows of a Gram matrix, which may be computed only when they are asked for. */
interface GramRows {
  readonly length: number;
  at(index: number): Float64Array | undefined;
}

/** A sparse fit of many columns needs only the rows of those that it uses. */
export function lazyGram(columns: readonly Float64Array[]): GramRows {
  const rows: Float64Array[] = [];
  function at(one: number): Float64Array {
    rows[one] ??= Float64Array.from(
      columns,
      (column, other) => rows[other]?.[one] ?? dot(columns[one], column),
    );
    return rows[one];
  }
  return { length: columns.length, at };
}

/** The sum of squared residuals that these coefficients leave on the Gram matrix's rows. */
export function residualSquares(gram: Gram, coefficients: Float64Array): number {
  const last = coefficients.length;
  let sum = gram[last][last];
  for (let one = 0; one < last; one++) {
    if (coefficients[one] === 0) continue;
    let fitted = 0;
    for (let other = 0; other < last; other++) fitted += gram[one][other] * coefficients[other];
    sum += coefficients[one] * (fitted - 2 * gram[one][last]);
  }
  return sum;
}

export interface NetPlan {
  /** The share of the penalty that is on absolute values; the rest is on squares. */
  readonly lasso: number;
  /** Falling. Columns should have length 1. */
  readonly penalties: readonly number[];
  /** How many of the first columns go unpenalised. */
  readonly free: number;
}

const MOST_SWEEPS = 25;
const SETTLED = 1e-7;

/** The elastic net's coefficients at each penalty in turn, by coordinate descent (Friedman, Hastie and Tibshirani 2010). */
export function* elasticNet(gram: GramRows, { lasso, penalties, free }: NetPlan): Generator<Float64Array> {
  const size = gram.length - 1;
  const coefficients = new Float64Array(size);
  const withTarget = gram.at(size) as Float64Array;
  /** Each column's product with the residual. */
  const pulls = withTarget.slice(0, size);
  for (const penalty of penalties) {
    for (
      let sweep = 0, largest = Infinity;
      sweep < MOST_SWEEPS && largest > SETTLED * withTarget[size];
      sweep++
    ) {
      largest = 0;
      for (let one = 0; one < size; one++) {
        const own = one < free ? 0 : penalty;
        if (coefficients[one] === 0 && Math.abs(pulls[one]) <= own * lasso) continue;
        const products = gram.at(one) as Float64Array;
        const pull = pulls[one] + products[one] * coefficients[one];
        const shrunk = Math.sign(pull) * Math.max(Math.abs(pull) - own * lasso, 0);
        const change = (shrunk / (products[one] + own * (1 - lasso)) || 0) - coefficients[one];
        if (change === 0) continue;
        coefficients[one] += change;
        for (let other = 0; other < size; other++) pulls[other] -= change * products[other];
        largest = Math.max(largest, change * change * products[one]);
      }
    }
    yield coefficients.slice();
  }
}
