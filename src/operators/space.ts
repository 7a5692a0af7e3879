import type { Precision } from '../math/float.js';
import type { Random } from '../random/random.js';

/** Genomes as a few typed arrays, which cross threads and go into files. */
export type Packed = readonly (Float64Array | Int32Array | Uint8Array)[];

/** Individuals that both ends of a transfer already have, in the same order. */
export type Kin<Genome> = readonly { readonly genome: Genome }[];

/** All that the search needs to know about a kind of genome. Its operators may ask for more. */
export interface Space<Genome> {
  /** The precision that a run starts in; 64 if absent. */
  readonly precision?: Precision;
  /**
   * The arrays must be new, because packing is also how survivors let go of older memory. A genome
   * that is built on its ancestors may refer to those among the `kin`, and need not repeat them.
   */
  pack(genomes: readonly Genome[], kin?: Kin<Genome>): Packed;
  unpack(packed: Packed, kin?: Kin<Genome>): Genome[];
  /** A whole number that duplicates share. */
  hash(genome: Genome): number;
  /** The complexity that a run's front trades against the first objective. */
  size(genome: Genome): number;
  /** Puts right, if it can, what would keep a new genome out. The stages of variation call it. */
  mend?(genome: Genome, random: Random): Genome;
}
