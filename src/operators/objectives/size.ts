import type { Space } from '../space.js';

/**
 * The genome's size in its space, which for a tree is its number of nodes.
 *
 * @example evaluate([nmse(), treeSize()])
 */
export const treeSize =
  () =>
  <G>(genome: G, { space }: { readonly space: Pick<Space<G>, 'size'> }): number =>
    space.size(genome);
