import { lawsFor } from './genome-laws.js';
import { treeDomain } from './tree-domain.js';

export { type ArbitraryPopulationOptions, arbitraryPopulation } from './arbitrary-population.js';
export { type ArbitraryProblemOptions, arbitraryProblem } from './arbitrary-problem.js';
export {
  type ArbitraryTreeOptions,
  arbitraryLimits,
  arbitraryPrimitives,
  arbitraryTree,
} from './arbitrary-tree.js';
export { contextFor, type TestContext } from './context.js';
export type { Domain, Sample } from './domain.js';
export { type GenomeLaws, lawsFor } from './genome-laws.js';
export type { Law } from './law.js';
export { reinserterLaws, selectorLaws } from './population-laws.js';
export { type TreeDomainOptions, treeDomain } from './tree-domain.js';
export { isWellFormed } from './well-formed.js';

/**
 * The laws of operators on trees.
 *
 * @example for (const { law, property } of mutationLaws(mine)) test(law, () => fc.assert(property));
 */
export const { creatorLaws, mutationLaws, crossoverLaws, spaceLaws } = lawsFor(treeDomain());
