import { beta } from 'jstat';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { lowest } from '../../math/lowest.js';

/** A number for each numeric factor, and a level's index for each categorical one. */
export type Point = readonly number[];

export interface Factor {
  readonly name: string;
  /** Absent for a numeric one. */
  readonly levels?: number;
}

/** The indexes of one factor, or of two that interact. */
export type Term = readonly number[];

export interface AnovaRow {
  readonly term: string;
  readonly degrees: number;
  readonly sumOfSquares: number;
  /** Absent for the residuals. */
  readonly f?: number;
  readonly p?: number;
}

export interface LinearModel {
  readonly terms: readonly Term[];
  /** The intercept's, and then those of each term's columns. A categorical factor has a dummy for each level but the first. */
  readonly coefficients: readonly number[];
  readonly rank: number;
  readonly residualSquares: number;
  predict(point: Point): number;
}

export interface Observations {
  readonly factors: readonly Factor[];
  readonly points: readonly Point[];
  readonly values: readonly number[];
}

function cellsOf(term: Term, factors: readonly Factor[], point: Point): number[] {
  const coded = (at: number, { levels } = factors[at]) =>
    levels === undefined
      ? [point[at]]
      : Array.from({ length: levels - 1 }, (_, level) => Number(point[at] === level + 1));
  return term.reduce((cells, at) => cells.flatMap((cell) => coded(at).map((code) => cell * code)), [1]);
}

/** Least squares. Of several equal fits it takes the one with the least coefficients. */
export function linearModel({ factors, points, values }: Observations, terms: readonly Term[]): LinearModel {
  const rowOf = (point: Point) => [[], ...terms].flatMap((term) => cellsOf(term, factors, point));
  const design = new SingularValueDecomposition(new Matrix(points.map(rowOf)), { autoTranspose: true });
  const coefficients = design
    .inverse()
    .mmul(Matrix.columnVector([...values]))
    .to1DArray();
  const predict = (point: Point) => rowOf(point).reduce((sum, cell, at) => sum + cell * coefficients[at], 0);
  const residualSquares = points.reduce((sum, point, at) => sum + (values[at] - predict(point)) ** 2, 0);
  return { terms, coefficients, rank: design.rank, residualSquares, predict };
}

/** From all main effects, adds or drops one term at a time while the AIC falls. An interaction keeps its main effects. */
export function stepwise(data: Observations): LinearModel {
  const { length: count } = data.values;
  // An exact fit would have no AIC.
  const floor = Number.EPSILON * linearModel(data, []).residualSquares || Number.MIN_VALUE;
  // A few points can be fitted by as many slopes, which says nothing. The means of repeated levels do.
  const distinct = new Set(data.points.map(String)).size;
  const isVacuous = ({ rank, terms }: LinearModel) =>
    rank > 1 &&
    (rank >= count ||
      (rank > 2 && rank >= distinct - 1 && terms.flat().some((at) => !data.factors[at].levels)));
  const aic = (model: LinearModel) =>
    isVacuous(model) ? Infinity : count * Math.log(Math.max(model.residualSquares, floor)) + 2 * model.rank;
  const mains = data.factors.map((_, at) => [at]);
  const all = [...mains, ...mains.flatMap(([one]) => mains.slice(one + 1).map(([other]) => [one, other]))];
  const isWhole = (terms: readonly Term[]) => terms.flat().every((at) => terms.includes(mains[at]));
  let model = linearModel(data, mains);
  if (isVacuous(model)) model = linearModel(data, []);
  for (;;) {
    const { terms } = model;
    const toggled = all.map((term) => all.filter((other) => terms.includes(other) !== (other === term)));
    const next = lowest([model, ...toggled.filter(isWhole).map((each) => linearModel(data, each))], aic);
    if (next === model) return model;
    model = next;
  }
}

/** What each term explains beyond those before it, and last the residuals. */
export function anova(data: Observations, terms: readonly Term[]): AnovaRow[] {
  const nested = Array.from({ length: terms.length + 1 }, (_, count) =>
    linearModel(data, terms.slice(0, count)),
  );
  const { rank, residualSquares } = nested[terms.length];
  const spare = data.values.length - rank;
  const rows = terms.map((term, at) => {
    const degrees = nested[at + 1].rank - nested[at].rank;
    const sumOfSquares = nested[at].residualSquares - nested[at + 1].residualSquares;
    const f = sumOfSquares / degrees / (residualSquares / spare);
    const p = beta.cdf(spare / (spare + degrees * f), spare / 2, degrees / 2);
    return { term: term.map((factor) => data.factors[factor].name).join(' × '), degrees, sumOfSquares, f, p };
  });
  return [...rows, { term: 'residuals', degrees: spare, sumOfSquares: residualSquares }];
}
