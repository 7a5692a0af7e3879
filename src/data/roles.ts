import { InputError } from '../validation/input-error.js';
import type { Frame } from './frame.js';
import { type Column, type Problem, rowsOf } from './problem.js';

/** Which column is explained, and by which others. */
export interface Roles {
  readonly target: string;
  readonly inputs: readonly string[];
  readonly weights?: string;
  readonly sigma?: string;
}

export function chooseRoles(
  frame: Frame,
  {
    target: named,
    inputs: listed,
    exclude = [],
    weights,
    sigma,
  }: Partial<Roles> & { exclude?: readonly string[] },
): Roles {
  const { names, source } = frame;
  if (frame.rows === 0) throw new InputError(`There are no rows in ${source}.`);
  if (weights !== undefined && sigma !== undefined) throw new InputError('Give weights or sigma, not both.');
  const weighing = weights ?? sigma;
  for (const name of [named ?? [], listed ?? [], exclude, weighing ?? []].flat()) frame.assertColumn(name);
  const others = names.filter((name) => name !== weighing);
  const target = named ?? others[others.length - 1];
  if (listed?.includes(target) || exclude.includes(target) || target === weighing) {
    const role = target === weighing ? 'the weights' : exclude.includes(target) ? 'excluded' : 'an input';
    throw new InputError(`"${target}" is the target, so it cannot be ${role}. Name another target.`);
  }
  const inputs = [...new Set(listed ?? others)].filter((name) => name !== target && !exclude.includes(name));
  if (inputs.length === 0) throw new InputError(`No column of ${source} is left to explain "${target}".`);
  // A nameless column is most often a row number, which would pass for a measurement.
  if (target === '' || inputs.includes('')) {
    throw new InputError(
      `Column ${names.indexOf('') + 1} of ${source} has no name. Name it, or list the target and the inputs.`,
    );
  }
  return { target, inputs, weights, sigma };
}

function weightsFrom({ name, values }: Column, isSigma: boolean): Float64Array {
  const stray = values.find((value) => (isSigma ? !(1 / value / value < Infinity && value > 0) : value < 0));
  if (stray !== undefined) {
    const rule = isSigma ? 'A standard error must be above 0' : 'A weight cannot be negative';
    throw new InputError(`${rule}, but column "${name}" holds ${stray}.`);
  }
  return isSigma ? values.map((sigma) => 1 / sigma / sigma) : values;
}

/** Those of the given rows that have any weight, and the number of them that lack a cell in a column with a role. */
export function completeRows(
  frame: Frame,
  { target, inputs, weights, sigma }: Roles,
  given: Uint32Array,
): { problem: Problem; leftOut: number } {
  const weighing = weights ?? sigma;
  const names = [target, ...inputs, ...(weighing === undefined ? [] : [weighing])];
  const columns = names.map((name) => frame.numbers(name));
  const rows = weights === undefined ? given : given.filter((row) => columns[names.length - 1][row] !== 0);
  if (rows.length === 0) throw new InputError(`All weights in column "${weights}" are 0.`);
  const kept = columns.reduce(
    (rest, values) => (values.includes(Number.NaN) ? rest.filter((row) => !Number.isNaN(values[row])) : rest),
    rows,
  );
  if (kept.length === 0) {
    const empty = names.find((_, at) => rows.every((row) => Number.isNaN(columns[at][row])));
    const cause = empty === undefined ? 'each has a missing cell' : `column "${empty}" is empty there`;
    throw new InputError(`None of the ${rows.length} rows taken from ${frame.source} can be used: ${cause}.`);
  }
  const [first, ...rest] = columns.map((values, at) => rowsOf({ name: names[at], values }, kept));
  const problem = {
    rows: kept.length,
    target: first,
    inputs: rest.slice(0, inputs.length),
    ...(weighing !== undefined && {
      weights: weightsFrom(rest[inputs.length], sigma !== undefined),
      weighedBy: weighing,
      isNoiseKnown: sigma !== undefined,
    }),
  };
  return { problem, leftOut: rows.length - kept.length };
}
