import { Model, parse, vocabulary } from 'cistron';
import { median } from './statistics.js';

export const modelOf = (formula, names) =>
  new Model(parse(formula.replaceAll('**', '^'), vocabulary(names)), 'y');

const toThreeDecimals = (formula) =>
  formula.replace(/(?<![\w.])\d+\.?\d*(e[-+]?\d+)?/g, (number) => Number(number).toFixed(3));

function isConstant(values, scale) {
  const middle = median(values);
  return values.filter((value) => Math.abs(value - middle) < 1e-7 * scale).length > 0.9 * values.length;
}

/** Whether the formula, as printed or rounded to three decimals, is the law up to one outer factor or offset. */
export function isSameLaw(formula, law, points) {
  const exact = law.predict(points);
  return [formula, toThreeDecimals(formula)].some((text) => {
    const model = modelOf(text, Object.keys(points));
    const pairs = [...model.predict(points)]
      .map((value, row) => [value, exact[row]])
      .filter(([value, truth]) => Number.isFinite(value / truth));
    if (pairs.length < 0.3 * exact.length || model.size > 2 * law.size + 8) return false;
    const middle = median(pairs.map(([, truth]) => truth));
    const ratios = pairs.map(([value, truth]) => value / truth);
    const spread = median(pairs.map(([, truth]) => Math.abs(truth - middle)));
    return (
      isConstant(
        pairs.map(([value, truth]) => value - truth),
        spread,
      ) || isConstant(ratios, Math.abs(median(ratios)))
    );
  });
}
