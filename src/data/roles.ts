import { columnOf, type Variable } from '../encoding/vocabulary.js';
import { InputError } from '../validation/input-error.js';
import type { Frame } from './frame.js';
import { flawOf, variablesIn } from './variables.js';

/** The columns that have a part other than that of an input. */
export interface Parts {
  readonly target: string;
  readonly weights?: string;
  readonly sigma?: string;
  readonly time?: string;
  readonly group?: string;
}

export interface Wishes extends Partial<Parts> {
  readonly inputs?: readonly string[];
  readonly exclude?: readonly string[];
}

export interface ColumnLeftOut {
  readonly name: string;
  /** It completes the sentence "It was left out, because …". */
  readonly reason: string;
}

export const lastBut = (names: readonly string[], taken: readonly (string | undefined)[]): string =>
  names.findLast((name) => !taken.includes(name)) ?? names[0];

/** The parts, in the table's own spelling. The target is by default the last column that has no other. */
export function chooseParts(frame: Frame, wishes: Wishes): Parts {
  const { names, source } = frame;
  if (frame.rows === 0) throw new InputError(`There are no rows in ${source}.`);
  const [named, weights, sigma, time, group] = (['target', 'weights', 'sigma', 'time', 'group'] as const).map(
    (part) => (wishes[part] === undefined ? undefined : frame.nameOf(wishes[part])),
  );
  if (weights !== undefined && sigma !== undefined) throw new InputError('Give weights or sigma, not both.');
  const target = named ?? lastBut(names, [weights, sigma, time, group]);
  const isIn = (list: readonly string[] = []) => list.some((name) => ownName(frame, name) === target);
  const clash = Object.entries({
    'the weights': target === (weights ?? sigma),
    'the time': target === time,
    'the group': target === group,
    excluded: isIn(wishes.exclude),
    'an input': isIn(wishes.inputs),
  }).find(([, clashes]) => clashes);
  if (clash)
    throw new InputError(`"${target}" is the target, so it cannot be ${clash[0]}. Name another target.`);

  const { kind, cells, placeOf } = frame.column(target);
  if (kind === 'levels' || kind === 'text' || kind === 'dates') {
    const which = named === undefined ? 'The last column is the target by default, and it' : 'The target';
    throw new InputError(
      `${placeOf(cells.words[0].place)}: ${which} must hold numbers, not ${kind === 'dates' ? kind : 'text'}. Name another target${kind === 'dates' ? '' : ', or predict its labels with --classify (in the library, `classify`)'}.`,
    );
  }
  return { target, weights, sigma, time, group };
}

/** The indicator that a name such as `colour=red` stands for, if it is no column's. */
export function indicatorNamed(frame: Frame, name: string): Variable | undefined {
  if (!name.includes('=') || frame.names.includes(name)) return undefined;
  return frame.names
    .filter((column) => name.startsWith(`${column}=`))
    .flatMap((column) => variablesIn(frame, column))
    .find((variable) => variable.name === name);
}

/** The table's own spelling of a column or an indicator. */
export const ownName = (frame: Frame, name: string): string =>
  indicatorNamed(frame, name)?.name ?? frame.nameOf(name);

function variablesNamed(frame: Frame, name: string): Variable[] {
  const indicator = indicatorNamed(frame, name);
  if (indicator) return [indicator];
  const all = variablesIn(frame, name);
  // Of two levels, one says it all.
  return all.length === 2 ? [all[1]] : all;
}

/** The listed inputs, or else all that are of use on these rows, and the columns that are not. */
export function chooseInputs(
  frame: Frame,
  { target, weights, sigma, time, group }: Parts,
  wishes: Wishes,
  rows: Uint32Array,
): { inputs: Variable[]; columnsLeftOut: ColumnLeftOut[] } {
  const excluded = new Set(wishes.exclude?.map((name) => ownName(frame, name)));
  const isTaken = (name: string) =>
    [target, weights, sigma, group].includes(name) || (name === time && frame.column(name).kind === 'dates');
  const offered = [
    ...new Set(
      wishes.inputs?.map((name) => ownName(frame, name)) ?? frame.names.filter((name) => !isTaken(name)),
    ),
  ].filter((name) => !excluded.has(name));
  const flaws = offered.map((name) => (wishes.inputs ? undefined : flawOf(frame, name, rows)));
  // A table of one row, say, still has its constant to give.
  const isStill = flaws.every(Boolean) && flaws.includes('it never changes');
  const columnsLeftOut = offered.flatMap((name, at) =>
    flaws[at] && !(isStill && flaws[at] === 'it never changes') ? { name, reason: flaws[at] } : [],
  );
  const unused = new Set(columnsLeftOut.map(({ name }) => name));
  const variables = offered
    .filter((name) => !unused.has(name))
    .flatMap((name) => variablesNamed(frame, name));
  const inputs = [...new Map(variables.map((one) => [one.name, one])).values()].filter(
    ({ name }) => !excluded.has(name),
  );
  const twin = variables.find((one) => one.name !== columnOf(one) && frame.names.includes(one.name));
  if (twin)
    throw new InputError(
      `"${twin.name}" is both a column of ${frame.source} and a level of one. Rename the column.`,
    );
  if (inputs.length > 0) return { inputs, columnsLeftOut };
  const causes = columnsLeftOut
    .slice(0, 3)
    .map(({ name, reason }) => ` "${name}" is of no use, because ${reason}.`);
  throw new InputError(`No column of ${frame.source} is left to explain "${target}".${causes.join('')}`);
}
