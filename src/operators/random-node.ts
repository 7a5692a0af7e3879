import { isLeaf, MAX_SPAN, type Node } from '../encoding/node.js';
import type { Tree } from '../encoding/tree.js';
import type { Random } from '../random/random.js';

type NodeTest = (node: Node, at: number) => boolean;

const eligible = new Int32Array(MAX_SPAN);
/** Trying a few nodes at random is far quicker than listing those that pass, and as fair. */
const QUICK_TRIES = 6;

/** The position of a node that passes the test, each as likely as the next, or −1 if none does. */
export function randomNode({ nodes }: Tree, test: NodeTest, random: Random): number {
  for (let tries = 0; tries < QUICK_TRIES; tries++) {
    const at = random.below(nodes.length);
    if (test(nodes[at], at)) return at;
  }
  let count = 0;
  for (let at = 0; at < nodes.length; at++) if (test(nodes[at], at)) eligible[count++] = at;
  return count > 0 ? eligible[random.below(count)] : -1;
}

/** A function that passes the test, with probability `internalBias` if there is one, and else any leaf. */
export function cutPoint(
  tree: Tree,
  internalBias: number,
  random: Random,
  fits?: (at: number) => boolean,
): number {
  const internal = random.chance(internalBias)
    ? randomNode(tree, (node, at) => !isLeaf(node) && (!fits || fits(at)), random)
    : -1;
  return internal >= 0 ? internal : randomNode(tree, isLeaf, random);
}
