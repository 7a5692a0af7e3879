import type { DataSummary } from '../../data/split.js';
import { count } from './figures.js';

const MOST_NAMED = 6;

const counted = (number: number, noun: string): string =>
  `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

const listed = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ', …' : '');

/** What was read, in one line. */
export function dataLine({
  source,
  rows,
  target,
  inputs,
  columnsLeftOut,
  incompleteRows,
}: DataSummary): string {
  const names = columnsLeftOut.map(({ name }) => name);
  return [
    `Read ${counted(rows, 'row')} from ${source}: target ${target}, ${counted(inputs.length, 'input')} (${listed(inputs)})`,
    ...(names.length > 0 ? [`left out ${counted(names.length, 'column')} (${listed(names)})`] : []),
    ...(incompleteRows > 0 ? [`${counted(incompleteRows, 'row')} with a missing cell`] : []),
  ]
    .join('; ')
    .concat('.');
}
