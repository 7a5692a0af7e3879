import { InputError } from '../validation/input-error.js';
import type { Frame } from './frame.js';
import type { Problem } from './problem.js';

/** Which column is explained, and by which others. */
export interface Roles {
  readonly target: string;
  readonly inputs: readonly string[];
}

export function chooseRoles(
  frame: Frame,
  { target: named, inputs: listed, exclude = [] }: Partial<Roles> & { exclude?: readonly string[] },
): Roles {
  const { names, source } = frame;
  if (frame.rows === 0) throw new InputError(`There are no rows in ${source}.`);
  for (const name of [named ?? [], listed ?? [], exclude].flat()) frame.assertColumn(name);
  const target = named ?? names[names.length - 1];
  if (listed?.includes(target) || exclude.includes(target)) {
    const role = exclude.includes(target) ? 'excluded' : 'an input';
    throw new InputError(`"${target}" is the target, so it cannot be ${role}. Name another target.`);
  }
  const inputs = [...new Set(listed ?? names)].filter((name) => name !== target && !exclude.includes(name));
  if (inputs.length === 0) throw new InputError(`No column of ${source} is left to explain "${target}".`);
  // A nameless column is most often a row number, which would pass for a measurement.
  if (target === '' || inputs.includes('')) {
    throw new InputError(
      `Column ${names.indexOf('') + 1} of ${source} has no name. Name it, or list the target and the inputs.`,
    );
  }
  return { target, inputs };
}

/** Those of the given rows that have no missing cell in any column with a role. */
export function completeRows(frame: Frame, { target, inputs }: Roles, rows: Uint32Array): Problem {
  const names = [target, ...inputs];
  const columns = names.map((name) => frame.numbers(name));
  const kept = rows.filter((row) => !columns.some((values) => Number.isNaN(values[row])));
  if (kept.length === 0) {
    const empty = names.find((_, at) => rows.every((row) => Number.isNaN(columns[at][row])));
    const cause = empty === undefined ? 'each has a missing cell' : `column "${empty}" is empty there`;
    throw new InputError(`None of the ${rows.length} rows taken from ${frame.source} can be used: ${cause}.`);
  }
  const [first, ...rest] = columns.map((all, at) => {
    const values = new Float64Array(kept.length);
    for (let row = 0; row < kept.length; row++) values[row] = all[kept[row]];
    return { name: names[at], values };
  });
  return { rows: kept.length, target: first, inputs: rest };
}
