import type { FitResult } from '../../algorithms/result.js';
import type { Split } from '../../data/split.js';
import type { Tree } from '../../encoding/tree.js';
import { rowsFor } from '../../model/rows.js';
import { type Score, scoreOn } from '../../model/score.js';

const metrics = (part: string, score?: Score) => ({
  [`r2_${part}`]: score?.r2 ?? null,
  [`mse_${part}`]: score?.rmse == null ? null : score.rmse ** 2,
  [`nmse_${part}`]: score?.r2 == null ? null : 1 - score.r2,
  [`mae_${part}`]: score?.mae ?? null,
});

/** The front under Operon's keys, by rising error. Unlike Operon's, each expression includes its scaling. */
export function paretoFrontFile({ front }: FitResult, split: Split): string {
  function testScore(tree: Tree): Score | undefined {
    const test = rowsFor(split, tree)?.test;
    return test && scoreOn(tree, test);
  }
  const members = front.toReversed().map(({ formula, length, size, train, model }, id) => ({
    id,
    expression: formula,
    length,
    complexity: size,
    ...metrics('train', train),
    ...metrics('test', testScore(model.tree)),
  }));
  return `${JSON.stringify(members, null, 2)}\n`;
}
