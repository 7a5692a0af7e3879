import { columnOf, type Variable } from '../encoding/vocabulary.js';
import { InputError } from '../validation/input-error.js';
import type { Frame } from './frame.js';
import { type Portion, without } from './gaps.js';
import { type Problem, picked } from './problem.js';
import type { Parts } from './roles.js';
import { valuesOf } from './variables.js';

/** Those of the rows that have any weight, and those of them that have a target and a weight. */
export function rowsWithTarget(frame: Frame, { target, weights, sigma }: Parts, given: Uint32Array) {
  const weighing = weights ?? sigma;
  const weight = weighing === undefined ? undefined : frame.numbers(weighing);
  const weighed = weights === undefined ? given : given.filter((row) => weight?.[row] !== 0);
  if (weighed.length === 0) throw new InputError(`All weights in column "${weights}" are 0.`);
  const usable = without(weighed, [frame.numbers(target), ...(weight ? [weight] : [])]);
  if (usable.length > 0) return { weighed, usable };
  const empty = without(weighed, [frame.numbers(target)]).length === 0 ? target : weighing;
  throw new InputError(
    `None of the ${given.length} rows taken from ${frame.source} can be used: column "${empty}" is empty there.`,
  );
}

function weightsFrom(name: string, values: Float64Array, isSigma: boolean): Float64Array {
  const stray = values.find((value) => (isSigma ? !(1 / value / value < Infinity && value > 0) : value < 0));
  if (stray !== undefined) {
    const rule = isSigma ? 'A standard error must be above 0' : 'A weight cannot be negative';
    throw new InputError(`${rule}, but column "${name}" holds ${stray}.`);
  }
  return isSigma ? values.map((sigma) => 1 / sigma / sigma) : values;
}

/** The given rows of a table that have a target. */
export function portionOf(
  frame: Frame,
  parts: Parts,
  inputs: readonly Variable[],
  given: Uint32Array,
  { groups, isOrdered }: Pick<Problem, 'groups' | 'isOrdered'> = {},
): Portion {
  const { weighed, usable } = rowsWithTarget(frame, parts, given);
  const isAll = usable.length === frame.rows && usable.every((row, at) => row === at);
  const taken = (values: Float64Array) =>
    isAll && frame.remarks.ownsCells ? values : picked(values, usable);
  const { target, weights, sigma } = parts;
  const weighedBy = weights ?? sigma;
  const names = [target, ...inputs.map(columnOf)];
  const all = {
    rows: usable.length,
    target: { name: target, values: taken(frame.column(target, names).numbers()) },
    inputs: inputs.map((input) => ({ ...input, values: taken(valuesOf(frame, input, names)) })),
    ...(weighedBy !== undefined && {
      weights: weightsFrom(weighedBy, taken(frame.numbers(weighedBy)), sigma !== undefined),
      weighedBy,
      isNoiseKnown: sigma !== undefined,
    }),
    ...(groups && { groups: taken(groups) }),
    ...(isOrdered && { isOrdered }),
  };
  return { all, taken: weighed.length };
}
