import type { Limits, Tree } from '../../encoding/tree.js';
import type { Random } from '../../random/random.js';
import type { Context } from '../candidate.js';
import type { TreeContext } from '../tree-space.js';

/** Makes a genome from nothing. */
export type Creator<G, S> = (context: Context<S>, random: Random) => G;

/** A mutation that needs a new subtree gives the `room` that there is for it. */
export type TreeCreator = (context: TreeContext, random: Random, room?: Limits) => Tree;
