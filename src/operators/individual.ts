import type { Ord } from 'fp-ts/lib/Ord.js';

/** One value for each objective. All are minimised, and none is NaN. */
export type Fitness = readonly number[];

export interface Origin {
  /** The names of the operators that made it, in order. */
  readonly operators: readonly string[];
  /** Its parents' ids, the root parent's first. */
  readonly parents: readonly number[];
  /** The last value that its slot's stages measured under each name. */
  readonly measurements?: Readonly<Record<string, number>>;
}

export interface Individual<Genome = unknown> {
  readonly id: number;
  readonly genome: Genome;
  readonly fitness: Fitness;
  /** Its signed error on each row or case, if `evaluate` was asked to keep them. */
  readonly errors?: Float64Array;
  readonly size: number;
  readonly hash: number;
  /** The generation of its birth. */
  readonly born: number;
  readonly origin: Origin;
}

export interface Population<Genome = unknown> {
  readonly members: readonly Individual<Genome>[];
  /** The better individual is the lesser. */
  readonly order: Ord<Individual>;
}

/** Anything that has a fitness, such as an individual or a scored child. */
export type Rated = Pick<Individual, 'fitness'>;

export function compareFitness(a: Fitness, b: Fitness): -1 | 0 | 1 {
  for (let objective = 0; objective < a.length; objective++) {
    if (a[objective] !== b[objective]) return a[objective] < b[objective] ? -1 : 1;
  }
  return 0;
}

/** Compares the first objective, and settles ties by the next. */
export const byFitness: Ord<Rated> = {
  compare: (a, b) => compareFitness(a.fitness, b.fitness),
  equals: (a, b) => compareFitness(a.fitness, b.fitness) === 0,
};

export function firstOfEachHash<G>(individuals: readonly Individual<G>[]): Individual<G>[] {
  const seen = new Set<number>();
  return individuals.filter(({ hash }) => !seen.has(hash) && seen.add(hash));
}
