import * as t from 'io-ts';
import type { Random } from '../../random/random.js';
import { callable, fraction, wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError, shown } from '../../validation/input-error.js';
import { named } from '../named.js';
import type { TreeCreator } from './creator.js';
import { finish, sketchAt, sprout } from './sketch.js';
import { functionsUpTo, randomFunction } from './symbols.js';

type Lengths = (random: Random, max: number) => number;

export interface LengthOptions {
  /** The chance that an open place is left a leaf, which makes trees uneven; 0 by default. */
  readonly bias?: number;
  /** The shortest target; 1 by default. The limits come first. */
  readonly minLength?: number;
  /** The longest target; the space's limit by default. */
  readonly maxLength?: number;
  /** Draws the target, which is then rounded and brought into range. Uniform by default. */
  readonly lengths?: Lengths;
}

const lengthOptions = t.partial({
  bias: fraction,
  minLength: wholeNumber(1),
  maxLength: wholeNumber(1),
  lengths: callable<Lengths>(),
});

/** The bias acts only where it leaves two places open, so that the tree can go on branching. */
const FEWEST_OPEN = 3;

/**
 * A creator that draws a target length, and gives open places functions for as long as their
 * arguments fit in it. `choose` says which of the open places, oldest first, comes next.
 */
export function byLength(
  name: string,
  options: LengthOptions,
  choose: (open: number, random: Random) => number,
): TreeCreator {
  const subject = `the options of \`${name}\``;
  const { bias = 0, minLength = 1, maxLength = Infinity, lengths } = decode(lengthOptions, options, subject);
  decode(t.partial({ maxLength: wholeNumber(minLength) }), { maxLength: options.maxLength }, subject);

  function target(longest: number, random: Random): number {
    const shortest = Math.min(minLength, longest);
    if (!lengths) return random.between(shortest, longest);
    const drawn = lengths(random, longest);
    if (!Number.isFinite(drawn)) {
      throw new InputError(`In ${subject}, "lengths" must give finite numbers, not ${shown(drawn)}.`);
    }
    return Math.max(shortest, Math.min(longest, Math.round(drawn)));
  }

  return named(name, ({ space }, random, room = space.limits) => {
    const length = target(Math.min(maxLength, room.maxLength), random);
    const root = sketchAt(1);
    const nodes = [root];
    for (let next = 0; next < nodes.length; next++) {
      const open = nodes.length - next;
      const chosen = next + choose(open, random);
      const node = nodes[chosen];
      nodes[chosen] = nodes[next];
      if (node.level >= room.maxDepth || (bias > 0 && open >= FEWEST_OPEN && random.chance(bias))) continue;
      const primitive = randomFunction(functionsUpTo(space, length - nodes.length), random);
      if (!primitive) break;
      nodes.push(...sprout(node, primitive));
    }
    return finish(root, nodes.length, space, random);
  });
}
