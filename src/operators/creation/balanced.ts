import { named } from '../named.js';
import type { TreeCreator } from './creator.js';
import { finish, sketchAt, sprout } from './sketch.js';
import { randomFunction } from './symbols.js';

/**
 * The balanced tree creator. It draws a length uniformly, up to `maxLength` or the space's limit, and fills the tree level by level, with
 * functions for as long as their arguments fit in that length.
 */
export const balanced = ({ maxLength: longest = Infinity } = {}): TreeCreator =>
  named('balanced', ({ space }, random, { maxLength, maxDepth } = space.limits) => {
    const length = random.between(1, Math.min(longest, maxLength));
    const nodes = [sketchAt(1)];
    for (const node of nodes) {
      const primitive = node.level < maxDepth && randomFunction(space, 1, length - nodes.length, random);
      if (!primitive) break;
      nodes.push(...sprout(node, primitive));
    }
    return finish(nodes[0], nodes.length, space, random);
  });
