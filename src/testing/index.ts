import { lawsFor } from './genome-laws.js';
import { treeDomain } from './tree-domain.js';

export { type ArbitraryPopulationOptions, arbitraryPopulation } from './arbitrary-population.js';
export { type ArbitraryProblemOptions, arbitraryProblem } from './arbitrary-problem.js';
export {
  type ArbitraryTreeOptions,
  arbitraryLeafOptions,
  arbitraryLimits,
  arbitraryPrimitives,
  arbitraryTree,
  type LeafOptions,
} from './arbitrary-tree.js';
export { contextFor, type TestContext } from './context.js';
export type { Domain, Sample } from './domain.js';
export type { DrawOptions } from './draws.js';
export { type GenomeLaws, lawsFor } from './genome-laws.js';
export { grownSamples } from './grown-domain.js';
export type { Law } from './law.js';
export { objectiveLaws } from './objective-laws.js';
export { acceptanceLaws, reinserterLaws, selectorLaws } from './population-laws.js';
export { populationWith } from './population-with.js';
export { assertSelectorDistribution } from './selector-distribution.js';
export { crossoverSizeBias, mutationSizeBias, type SizeBias } from './size-bias.js';
export { type TreeDomainOptions, treeDomain } from './tree-domain.js';
export { isWellFormed } from './well-formed.js';

/**
 * The laws of operators on trees.
 *
 * @example for (const { law, property } of mutationLaws(mine)) test(law, () => fc.assert(property));
 */
export const { creatorLaws, mutationLaws, crossoverLaws, spaceLaws } = lawsFor(treeDomain());
