import type { Option } from 'fp-ts/lib/Option.js';
import type { Precision } from '../math/float.js';
import type { Individual } from '../operators/individual.js';
import type { Staircase } from '../operators/pareto/staircase.js';
import type { Key } from '../random/mix.js';
import type { Readings } from './measurements.js';

/** A number of slots to fill, with all that their recipe may know. It is the same on every thread. */
export interface Round<G> {
  /** `create` fills the slots with new genomes, `rescore` with the members' own, and `fill` with any child at all. */
  readonly purpose: 'create' | 'breed' | 'fill' | 'rescore';
  readonly slots: number;
  readonly key: Key;
  readonly generation: number;
  readonly precision: Precision;
  readonly members: readonly Individual<G>[];
  /** The reinserter's bound on a survivor's first objective. */
  readonly bound: number | Staircase;
  readonly front: Staircase;
  readonly countOperators: boolean;
}

/** The slots from `first` on. */
export interface Chunk {
  readonly first: number;
  readonly count: number;
}

/** What became of a slot. */
export interface Outcome<G> {
  readonly cost: number;
  readonly demands64Bits: boolean;
  readonly readings: Readings | undefined;
  readonly offspring: Option<readonly Individual<G>[]>;
}
