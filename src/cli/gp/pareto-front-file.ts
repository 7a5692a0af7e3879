import type { FitResult } from '../../algorithms/result.js';
import type { Problem } from '../../data/problem.js';
import { type Score, scoreOn } from '../../model/score.js';

const metrics = (part: string, score?: Score) => ({
  [`r2_${part}`]: score?.r2 ?? null,
  [`mse_${part}`]: score?.rmse == null ? null : score.rmse ** 2,
  [`nmse_${part}`]: score?.r2 == null ? null : 1 - score.r2,
  [`mae_${part}`]: score?.mae ?? null,
});

/** The front under Operon's keys, by rising error. Unlike Operon's, each expression includes its scaling. */
export function paretoFrontFile({ front }: FitResult, test?: Problem): string {
  const members = front.toReversed().map(({ formula, length, size, train, model }, id) => ({
    id,
    expression: formula,
    length,
    complexity: size,
    ...metrics('train', train),
    ...metrics('test', test && scoreOn(model.tree, test)),
  }));
  return `${JSON.stringify(members, null, 2)}\n`;
}
