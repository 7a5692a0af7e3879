import type * as fc from 'fast-check';

/** A space, and some genomes that are valid in it. */
export interface Sample<G, S> {
  readonly space: S;
  readonly genomes: readonly G[];
}

/** What the laws need to know about a kind of genome. */
export interface Domain<G, S> {
  /** Samples of `count` genomes each. */
  samples(count: number): fc.Arbitrary<Sample<G, S>>;
  /** What holds of every genome that an operator returns. Each becomes a law of that name. */
  readonly invariants?: Readonly<Record<string, (genome: G, space: S) => boolean>>;
  /** A genome as a failure reports it; `fc.stringify` by default. */
  readonly show?: (genome: G) => string;
}
