import { MAX_SPAN, type Node, spanOf } from '../encoding/node.js';
import { depthOf } from '../encoding/subtrees.js';
import type { Limits, Tree } from '../encoding/tree.js';
import type { Random } from '../random/random.js';

type NodeTest = (node: Node, at: number) => boolean;

const eligible = new Int32Array(MAX_SPAN + 1);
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

/**
 * With probability `internalBias`, a function whose subtree fits the room, if there is one, and else
 * any leaf. It lists nodes without a branch, which beats testing them one by one.
 */
export function cutPoint(tree: Tree, internalBias: number, random: Random, room?: Limits): number {
  const { nodes } = tree;
  let count = random.chance(internalBias) ? listSpans(nodes, 2, room?.maxLength ?? MAX_SPAN) : 0;
  while (count > 0) {
    const drawn = random.below(count);
    const at = eligible[drawn];
    if (!room || spanOf(nodes[at]) <= room.maxDepth || depthOf(tree, at) <= room.maxDepth) return at;
    eligible[drawn] = eligible[--count];
  }
  return eligible[random.below(listSpans(nodes, 1, 1))];
}

function listSpans(nodes: Int32Array, shortest: number, longest: number): number {
  let count = 0;
  for (let at = 0; at < nodes.length; at++) {
    const span = spanOf(nodes[at]);
    eligible[count] = at;
    count += ~((span - shortest) | (longest - span)) >>> 31;
  }
  return count;
}
