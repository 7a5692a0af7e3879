import type { Tree } from '../../encoding/tree.js';
import type { Judge, Verdict } from '../judge.js';

/** What the steps of tidying share. */
export interface Workshop {
  readonly judge: Judge;
  /** The tree simplified and refitted, as `Judge.refit` does. Undefined if that breaks the search's limits. */
  settle(tree: Tree, goal?: number): Verdict | undefined;
  /** The most nats that a nicer number may cost. */
  readonly sacrifice: number;
  /** True once a time limit leaves no room for optional work. */
  isLate(): boolean;
}
