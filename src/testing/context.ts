import type { Context } from '../operators/candidate.js';
import { byFitness } from '../operators/individual.js';
import type { Space } from '../operators/space.js';

/** A context that shows what an operator has asked of it. */
export interface TestContext<S> extends Context<S> {
  readonly account: { readonly spent: number; readonly demands64Bits: boolean };
}

/**
 * A context for calling a plain operator outside a run: the first slot of generation 1, with no
 * population and no survival bound, unless `overrides` says otherwise.
 *
 * @example onePoint()(tree, contextFor(trees()(problem)), new Random(1))
 */
export function contextFor<S extends Space<unknown>>(
  space: S,
  overrides: Partial<Omit<Context<S>, 'space' | 'spend' | 'demand64Bits'>> = {},
): TestContext<S> {
  const account = { spent: 0, demands64Bits: false };
  return {
    space,
    index: 0,
    generation: 1,
    precision: space.precision ?? 64,
    population: { members: [], order: byFitness },
    survivalBound: () => Infinity,
    acceptsAll: false,
    isRescoring: false,
    measure: () => {},
    applied: () => {},
    ...overrides,
    account,
    spend(evaluations) {
      account.spent += evaluations;
    },
    demand64Bits() {
      account.demands64Bits = true;
    },
  };
}
