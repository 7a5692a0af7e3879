import type { RefitResult } from '../../algorithms/refit.js';
import { scoreLine } from '../fit/summary.js';
import { parameterTable } from '../parameter-table.js';

/** The result for a person to read. */
export function summary({ parameters, notes, model, formula, train, test }: RefitResult): string[] {
  return [
    ...parameterTable(parameters),
    ...notes,
    '',
    `${model.target} = ${formula}`,
    '',
    scoreLine('train', train),
    ...(test ? [scoreLine('test', test)] : []),
  ];
}
