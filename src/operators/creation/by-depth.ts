import * as t from 'io-ts';
import type { Random } from '../../random/random.js';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { named } from '../named.js';
import type { TreeCreator } from './creator.js';
import { finish, sketchAt, sprout } from './sketch.js';
import { functionsUpTo, randomFunction } from './symbols.js';

export interface DepthOptions {
  /** No leaf lies above this level, unless the limits force it; 2 by default. */
  readonly minDepth?: number;
  /** 6 by default. */
  readonly maxDepth?: number;
}

const depthOptions = (least = 1) => t.partial({ minDepth: wholeNumber(1), maxDepth: wholeNumber(least) });

/**
 * A creator that draws a depth uniformly, and whether the tree is full to that depth. It works level
 * by level, so a tree that meets the length limit is cut short evenly.
 */
export function byDepth(
  name: string,
  options: DepthOptions,
  drawFull: (random: Random) => boolean,
): TreeCreator {
  const given = decode(depthOptions(options?.minDepth), options, `the options of \`${name}\``);
  const { minDepth = 2, maxDepth = Math.max(6, minDepth) } = given;
  return named(name, ({ space }, random, room = space.limits) => {
    const deepest = Math.min(maxDepth, room.maxDepth);
    const depth = random.between(Math.min(minDepth, deepest), deepest);
    const firstLeafLevel = drawFull(random) ? depth : minDepth;
    const nodes = [sketchAt(1)];
    for (const node of nodes) {
      if (node.level === depth) break;
      const fitting = functionsUpTo(space, room.maxLength - nodes.length);
      const branches = node.level < firstLeafLevel || random.chance(fitting.share);
      const primitive = branches && randomFunction(fitting, random);
      if (primitive) nodes.push(...sprout(node, primitive));
    }
    return finish(nodes[0], nodes.length, space, random);
  });
}
