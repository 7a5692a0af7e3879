import type { Problem } from '../data/problem.js';
import type { Tree } from '../encoding/tree.js';
import type { Recipe } from '../operators/candidate.js';
import type { Creator } from '../operators/creation/creator.js';
import type { Reinserter } from '../operators/reinsertion/reinserter.js';
import type { Space } from '../operators/space.js';
import type { TreeSpace } from '../operators/tree-space.js';
import type { Archipelago } from './islands/migration.js';
import type { State } from './state.js';

/** Gives the reason to end a run at this state, if there is one. */
export type StopRule<G = unknown> = (state: State<G>) => string | undefined;

export const MAX_PRESSURE = 100;

export interface OffspringSelection {
  /** The share of the pool that must pass `accept`; 1 by default. Any child may fill the rest. */
  readonly successRatio?: number;
  /** The run ends at a generation that needs this many tries for each member; 100 by default. */
  readonly maxPressure?: number;
}

/** An evolutionary model over genomes `G` in a space `S`, for problems of type `P`. */
export interface Algorithm<G = Tree, S = TreeSpace, P = Problem> {
  readonly space: (problem: P) => S & Space<G>;
  readonly create: Creator<G, S>;
  readonly recipe: Recipe<G, S>;
  readonly reinsert: Reinserter;
  /** 500 by default. */
  readonly populationSize?: number;
  /** The slots of a generation; by default as many as the population has members. */
  readonly poolSize?: number;
  /** New genomes that join each generation's offspring; none by default. */
  readonly newcomers?: number;
  /** Goes on breeding until enough children have passed `accept`. */
  readonly offspringSelection?: OffspringSelection;
  /** Whether to create a new population in place of the next generation. The front stays. */
  readonly restart?: (state: State<G>) => boolean;
  readonly until?: StopRule<G>;
  /** Set by `islands`. */
  readonly islands?: Archipelago;
  /** Plain values that a checkpoint must agree with. By default, the options of an algorithm from `serve`. */
  readonly settings?: Readonly<Record<string, unknown>>;
}
