import { memoised } from '../../math/memoised.js';
import { branch } from '../../random/mix.js';
import { Random } from '../../random/random.js';
import { InputError } from '../../validation/input-error.js';
import type { Child, Parents } from '../candidate.js';
import type { Space } from '../space.js';

const extensions = memoised((_: readonly string[]) => new Map<string, readonly string[]>());

/** Children that were made the same way share one list. */
const extended = (operators: readonly string[], operator: string): readonly string[] =>
  extensions(operators).getOrInsertComputed(operator, () => [...operators, operator]);

const MENDING = 3;

/** The candidate as a child with a key of its own, and with a new genome if an operator made one. */
export function varied<G, S>(
  candidate: Parents<G, S> | Child<G, S>,
  genome: G,
  operator?: string,
): Child<G, S> {
  const { context, key, parents, operators } = candidate;
  if (operator !== undefined) context.applied(operator);
  if (genome === undefined || (typeof genome === 'function' && typeof candidate.genome !== 'function')) {
    throw new InputError(
      `The operator "${operator}" must return a genome. Does it lack its "()" or its return?`,
    );
  }
  return {
    stage: 'child',
    context,
    key: branch(key, 0),
    parents,
    genome: (context.space as Space<G>).mend?.(genome, new Random(branch(key, MENDING))) ?? genome,
    operators: operator === undefined ? operators : extended(operators, operator),
  };
}
