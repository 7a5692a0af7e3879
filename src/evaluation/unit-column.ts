import { spreadOf } from './statistics.js';

/** A column that varies by less than this share of its mean is a constant. */
const ROUNDING = 4 * Number.EPSILON;

/** Values less their mean, weighted, and scaled to a length of 1. A constant becomes zeros. */
export function unitColumn(values: Float64Array, weights?: Float64Array) {
  const totalWeight = weights ? weights.reduce((sum, weight) => sum + weight) : values.length;
  const { mean, deviation } = spreadOf(values, weights);
  const unit = deviation > ROUNDING * Math.abs(mean) ? deviation : Infinity;
  const standard = (value: number) => (value - mean) / unit;
  const column = new Float64Array(values.length);
  const even = Math.sqrt(1 / totalWeight);
  for (let row = 0; row < column.length; row++)
    column[row] = standard(values[row]) * (weights ? Math.sqrt(weights[row] / totalWeight) : even);
  return { mean, deviation, standard, column };
}
