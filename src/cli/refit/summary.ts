import type { RefitResult } from '../../algorithms/refit.js';
import type { Estimate } from '../../model/refit/estimates.js';
import { scoreLine } from '../fit/summary.js';

function certainty({ standardError, atBound, identifiable }: Estimate): string {
  if (atBound) return `at its ${atBound === 'min' ? 'lower' : 'upper'} bound`;
  if (!identifiable) return 'not identifiable: other values fit as well';
  return standardError?.toPrecision(3) ?? 'unknown: too few rows';
}

/** The result for a person to read. */
export function summary({ parameters, notes, model, formula, train, test }: RefitResult): string[] {
  const rows = [
    ['parameter', 'value', 'standard error'],
    ...parameters.map((each) => [each.name, each.value.toPrecision(8), certainty(each)]),
  ];
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column].length));
  return [
    ...rows.map(
      ([name, value, error]) => `${name.padEnd(widthOf(0))}  ${value.padStart(widthOf(1))}  ${error}`,
    ),
    ...notes,
    '',
    `${model.target} = ${formula}`,
    '',
    scoreLine('train', train),
    ...(test ? [scoreLine('test', test)] : []),
  ];
}
