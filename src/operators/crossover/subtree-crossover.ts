import * as t from 'io-ts';
import { roomAt, splice } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import { fraction } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { named } from '../named.js';
import { cutPoint } from '../random-node.js';
import type { Crossover } from '../stages/crossover.js';
import type { TreeSpace } from '../tree-space.js';

const crossoverOptions = t.partial({ internalBias: fraction });

/**
 * Replaces a subtree of the root parent by one of the donor's that fits within the limits.
 * Each cut falls on a function with probability `internalBias` (0.9), and otherwise on a leaf.
 */
export function subtreeCrossover(
  options: { readonly internalBias?: number } = {},
): Crossover<Tree, TreeSpace> {
  const { internalBias = 0.9 } = decode(crossoverOptions, options, 'the options of `subtreeCrossover`');
  return named('subtreeCrossover', ([root, donor], { space }, random) => {
    const cut = cutPoint(root, internalBias, random);
    return splice(root, cut, donor, cutPoint(donor, internalBias, random, roomAt(root, cut, space.limits)));
  });
}
