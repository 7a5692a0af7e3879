import { type Separable, variableProjection } from '../../evaluation/screening/variable-projection.js';
import { combination, dot, exponentials, productOf } from '../../evaluation/screening/vectors.js';
import { lowest } from '../../math/lowest.js';
import type { Random } from '../../random/random.js';

/** y ≈ Π xᵃ · h(Π xᵇ), for some smooth curve h. */
export interface PowerGroup {
  /** a, in halves, and 0 for one member of the group. */
  readonly prefactor: readonly number[];
  /** b, in small whole numbers. */
  readonly group: readonly number[];
  /** The power of the group that the curve is nearest to. */
  readonly trend: number;
  /** The weighted values of the fit. */
  readonly fitted: Float64Array;
}

const DEGREE = { rough: 3, fine: 6 };
const MOST_STEPS = 10;
/** The largest exponent in a group. */
const MULTIPLES = [1, 2, 3, 4];

function wholeRatios(b: readonly number[]): number[] {
  const largest = lowest(b, (one) => -Math.abs(one));
  const scaled = MULTIPLES.map((multiple) => b.map((one) => (multiple * one) / largest));
  const misfit = (exponents: number[]) =>
    Math.max(...exponents.map((one) => Math.abs(one - Math.round(one)))) + 0.08 * Math.max(...exponents);
  return lowest(scaled, misfit).map(Math.round);
}

/** Fits the exponents, with a polynomial in the group's logarithm as the curve. */
export class GroupSearch {
  readonly #target: Float64Array;

  constructor(
    /** The inputs' logarithms, each of mean 0. */
    readonly logs: readonly Float64Array[],
    readonly weights: Float64Array,
    y: Float64Array,
    readonly spend: (products: number) => void,
  ) {
    this.#target = productOf(weights, y);
  }

  /** The exponents of `a` are tuned, and those of `b` unless they are `fixed`. */
  #descend(a: readonly number[], b: readonly number[], degree: number, fixed: boolean) {
    const { logs } = this;
    const split = (all: readonly number[]) => ({
      a: all.slice(0, logs.length),
      b: fixed ? b : all.slice(logs.length),
    });
    const curve: Separable = (parameters) => {
      const exponents = split(parameters);
      const argument = combination(logs, exponents.b);
      const columns = [productOf(this.weights, exponentials(combination(logs, exponents.a)))];
      while (columns.length <= degree) columns.push(productOf(columns[columns.length - 1], argument));
      function slopes(coefficients: readonly number[]) {
        const derived = coefficients.map((_, power) => (power + 1) * (coefficients[power + 1] ?? 0));
        const factors = (fixed ? [coefficients] : [coefficients, derived]).map((one) =>
          combination(columns, one),
        );
        return factors.flatMap((factor) => logs.map((log) => productOf(factor, log)));
      }
      return { columns, slopes };
    };
    const { parameters, model, coefficients, error } = variableProjection(
      curve,
      this.#target,
      fixed ? a : [...a, ...b],
      MOST_STEPS,
      this.spend,
    );
    return { ...split(parameters), error, fitted: combination(model.columns, coefficients()) };
  }

  /** The best plain product of powers. */
  powerLaw() {
    const zeros = this.logs.map(() => 0);
    return this.#descend(zeros, zeros, 0, true);
  }

  /** Goes on from a power law, with a random group. Undefined if that leaves more than the `tolerated` share of the target. */
  group(a: readonly number[], tolerated: number, random: Random): PowerGroup | undefined {
    const most = tolerated * dot(this.#target, this.#target);
    const rough = this.#descend(
      a,
      a.map(() => random.normal()),
      DEGREE.rough,
      false,
    );
    const fine = this.#descend(rough.a, rough.b, DEGREE.fine, false);
    if (!(fine.error < most)) return undefined;
    const group = wholeRatios(fine.b);
    const fit = this.#descend(fine.a, group, DEGREE.fine, true);
    if (!(fit.error < Math.min(most, 1.1 * fine.error + 1e-4 * (most / tolerated)))) return undefined;
    const least = lowest([...group.keys()], (index) => Math.abs(group[index]) || Infinity);
    const prefactor = fit.a.map(
      (one, index) => Math.round(2 * (one - (fit.a[least] / group[least]) * group[index])) / 2,
    );
    const trend = (a[least] - prefactor[least]) / group[least];
    return { prefactor, group, trend, fitted: fit.fitted };
  }
}
