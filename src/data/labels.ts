import { didYouMean, InputError, shown } from '../validation/input-error.js';
import { TableColumn } from './cells/table-column.js';
import { Frame } from './frame.js';
import type { Problem } from './problem.js';
import type { Split } from './split.js';

export type Label = string | number | boolean;

const MOST_CLASSES = 30;

/** The classes of a target. With a `positive` one, there are two, and the first stands for all the others. */
export interface Classes {
  readonly classes: readonly Label[];
  readonly positive?: Label;
}

function labelsIn(column: TableColumn): Label[] {
  if (column.kind === 'booleans') return [false, true];
  if (column.kind !== 'numbers') return column.levels();
  const values = [...new Set(column.numbers())].filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
  // Codes such as 007 are text.
  const written = values.map((value) => column.cells.spellings?.get(value)?.trim() ?? `${value}`);
  return written.some((text) => /^0\d/.test(text)) ? written : values;
}

/** A label may be typed as text, and a file may spell a number or a Boolean in several ways. */
function placeAmong(wanted: Label, labels: readonly Label[]): number {
  const exact = labels.findIndex((label) => `${label}` === `${wanted}`);
  const isAlike = (label: Label) =>
    typeof label === 'boolean' ? `${label}` === `${wanted}`.toLowerCase() : Number(label) === Number(wanted);
  return exact < 0 ? labels.findIndex(isAlike) : exact;
}

export function labelNamed(wanted: Label, labels: readonly Label[]): Label {
  const found = labels[placeAmong(wanted, labels)];
  if (found !== undefined) return found;
  throw new InputError(`No class ${shown(wanted)}.${didYouMean(`${wanted}`, labels.map(String))}`);
}

export function classesOf(frame: Frame, target: string, wanted?: Label): Classes {
  const labels = labelsIn(frame.column(target));
  if (labels.length < 2 || labels.length > MOST_CLASSES) {
    const found = labels.length < 2 ? 'fewer than 2' : `more than ${MOST_CLASSES}`;
    throw new InputError(
      `Column "${target}" of ${frame.source} has ${found} different labels, so it cannot be classified.`,
    );
  }
  if (wanted === undefined) return { classes: labels };
  const positive = labelNamed(wanted, labels);
  const others = labels.filter((label) => label !== positive);
  return others.length === 1
    ? { classes: [others[0], positive] }
    : { classes: [`not ${positive}`, positive], positive };
}

function placesIn(column: TableColumn, { classes, positive }: Classes): Float64Array {
  const placeOf = (label: Label) =>
    positive === undefined ? placeAmong(label, classes) : placeAmong(label, [positive]) + 1;
  const places = new Float64Array(column.cells.numbers.length).fill(Number.NaN);
  const labels = labelsIn(column);
  for (const label of labels) {
    const isText = typeof label === 'string';
    const values = isText ? column.indicator(label, [label]) : column.numbers();
    const place = placeOf(label);
    if (place < 0)
      throw new InputError(`The label ${shown(label)} is none of the classes ${shown(classes)}.`);
    for (let row = 0; row < places.length; row++)
      if (values[row] === (isText ? 1 : Number(label))) places[row] = place;
  }
  return places;
}

/** The same table with each label of the target as its place among the classes. */
export function withClassNumbers(frame: Frame, target: string, classes: Classes): Frame {
  const own = frame.nameOf(target);
  return new Frame(
    frame.source,
    frame.names,
    frame.rows,
    (name) => {
      const column = frame.column(name);
      return name === own
        ? new TableColumn({ numbers: placesIn(column, classes), words: [] }, column.placeOf)
        : column;
    },
    frame.remarks,
  );
}

/** A split of class numbers as one class against the rest. Training rows are also weighed by their class. */
export function oneAgainstRest(
  split: Split,
  place: number,
  name: string,
  classWeights?: readonly number[],
): Split {
  const tested = (rows: Problem): Problem => ({
    ...rows,
    target: { name, values: rows.target.values.map((value) => Number(value === place)) },
  });
  const trained = (rows: Problem): Problem => ({
    ...tested(rows),
    ...(classWeights && {
      weights: rows.target.values.map((value, row) => classWeights[value] * (rows.weights?.[row] ?? 1)),
    }),
  });
  const { train, test, portions } = split;
  return {
    ...split,
    train: trained(train),
    test: test && tested(test),
    portions: portions && {
      ...portions,
      training: { ...portions.training, all: trained(portions.training.all) },
      testing: portions.testing && { ...portions.testing, all: tested(portions.testing.all) },
    },
  };
}
