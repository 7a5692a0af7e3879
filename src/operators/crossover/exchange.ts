import * as t from 'io-ts';
import { depthOf, lengthAt, roomAt, splice } from '../../encoding/subtrees.js';
import type { Limits, Tree } from '../../encoding/tree.js';
import type { Random } from '../../random/random.js';
import { fraction, wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { named } from '../named.js';
import { cutPoint } from '../random-node.js';
import type { Crossover } from '../stages/crossover.js';
import type { TreeSpace } from '../tree-space.js';

export type TreeCrossover = Crossover<Tree, TreeSpace>;

export interface ExchangeOptions {
  /** The chance that a cut falls on a function and not on a leaf; 0.9 by default. */
  readonly internalBias?: number;
  /** With 2, the donor gets the root parent's subtree in return. 1 by default. */
  readonly children?: 1 | 2;
}

/** The donor's subtree that will fill the `room` left by `removed` nodes, or −1 if none suits. */
type Graft = (donor: Tree, room: Limits, random: Random, removed: number, internalBias: number) => number;

const exchangeOptions = t.partial({ internalBias: fraction, children: wholeNumber(1, 2) });

/** After so many cuts that find no match, two leaves are exchanged, which always fit. */
const TRIES = 16;

const fits = (tree: Tree, at: number, { maxLength, maxDepth }: Limits): boolean =>
  lengthAt(tree, at) <= maxLength && (lengthAt(tree, at) <= maxDepth || depthOf(tree, at) <= maxDepth);

/** A crossover that cuts the root parent at random, and lets `graft` choose the cut in the donor. */
export function exchange(name: string, options: ExchangeOptions, graft: Graft): TreeCrossover {
  const { internalBias = 0.9, children = 1 } = decode(exchangeOptions, options, `the options of \`${name}\``);

  function crossed<Result>(
    root: Tree,
    donor: Tree,
    limits: Limits,
    random: Random,
    join: (root: Tree, cut: number, donor: Tree, from: number) => Result,
  ): Result {
    for (let tries = 0; tries < TRIES; tries++) {
      const cut = cutPoint(root, internalBias, random);
      const from = graft(donor, roomAt(root, cut, limits), random, lengthAt(root, cut), internalBias);
      if (from >= 0 && (children === 1 || fits(root, cut, roomAt(donor, from, limits)))) {
        return join(root, cut, donor, from);
      }
    }
    return join(root, cutPoint(root, 0, random), donor, cutPoint(donor, 0, random));
  }

  const one: TreeCrossover = (parents, { space }, random) =>
    crossed(parents[0], parents[1], space.limits, random, splice);
  const both: TreeCrossover['both'] = (parents, { space }, random) =>
    crossed(parents[0], parents[1], space.limits, random, swapped);
  return named(name, children === 1 ? one : Object.assign(one, { both }));
}

const swapped = (root: Tree, cut: number, donor: Tree, from: number) =>
  [splice(root, cut, donor, from), splice(donor, from, root, cut)] as const;
