import type { FitResult, ScoredFormula } from '../../algorithms/result.js';
import type { Score } from '../../model/score.js';
import { count, shownR2, shownRmse } from '../figures.js';

const STOPS: Readonly<Record<string, string>> = {
  generations: 'Reached the last generation',
  evaluations: 'Spent the budget',
  timelimit: 'Reached the time limit',
  aborted: 'Interrupted',
  stagnation: 'Stopped improving',
  exact: 'Found an exact fit',
  constant: 'Found nothing to explain',
};

const frontLine = (size: string, r2: string, formula: string): string =>
  `${size.padStart(4)}  ${r2.padStart(9)}  ${formula}`;

const memberLine = ({ size, train, formula }: ScoredFormula): string =>
  frontLine(`${size}`, shownR2(train), formula);

const scoreLine = (part: string, score: Score): string =>
  `${part.padEnd(5)}  R² ${shownR2(score)}  RMSE ${shownRmse(score)}  rows ${count(score.rows)}`;

/** The result for a person to read. The answer comes last, where the terminal leaves it in view. */
export function summary(result: FitResult): string[] {
  const { front, model, formula, train, test, notes, stopReason = '', seconds, generations, seed } = result;
  return [
    frontLine('size', 'train R²', 'formula'),
    ...front.map(memberLine),
    '',
    `${STOPS[stopReason] ?? stopReason} after ${seconds.toFixed(1)} s, in generation ${generations} of seed ${seed}.`,
    ...notes,
    '',
    `${model.target} = ${formula}`,
    '',
    scoreLine('train', train),
    ...(test ? [scoreLine('test', test)] : []),
  ];
}
