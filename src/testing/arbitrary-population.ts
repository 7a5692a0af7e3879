import * as fc from 'fast-check';
import { byFitness, type Individual, type Population } from '../operators/individual.js';
import type { Space } from '../operators/space.js';
import { printedAs } from './printed.js';

export interface ArbitraryPopulationOptions<G> {
  /** Gives each member its hash and size. Without it they are small numbers that often coincide. */
  readonly space?: Pick<Space<G>, 'hash' | 'size'>;
  /** 1 by default. */
  readonly objectives?: number;
  /** 20 by default. */
  readonly maxSize?: number;
}

/** Ties and the worst fitness are what operators get wrong, so both are common. */
const objectiveValue = fc.oneof(
  { arbitrary: fc.integer({ min: -2, max: 4 }), weight: 3 },
  { arbitrary: fc.double({ noNaN: true, noDefaultInfinity: true }), weight: 2 },
  { arbitrary: fc.constant(Infinity), weight: 1 },
);

const CASES = 3;

/**
 * Populations of at least one member, whose fitness and errors on a few cases are unrelated to their genomes.
 *
 * @example arbitraryPopulation(arbitraryTree(space), { space })
 */
export function arbitraryPopulation<G>(
  genomes: fc.Arbitrary<G>,
  { space, objectives = 1, maxSize = 20 }: ArbitraryPopulationOptions<G> = {},
): fc.Arbitrary<Population<G>> {
  const traits = fc.record({
    genome: genomes,
    fitness: fc.array(objectiveValue, { minLength: objectives, maxLength: objectives }),
    errors: fc.array(objectiveValue, { minLength: CASES, maxLength: CASES }),
    hash: fc.nat(maxSize),
    size: fc.integer({ min: 1, max: 10 }),
    born: fc.nat(5),
  });
  return fc.array(traits, { minLength: 1, maxLength: maxSize, size: 'max' }).map((drawn) => {
    const members = drawn.map(
      ({ genome, fitness, errors, hash, size, born }, id): Individual<G> => ({
        id,
        genome,
        fitness,
        errors: Float64Array.from(errors),
        size: space?.size(genome) ?? size,
        hash: space?.hash(genome) ?? hash,
        born,
        origin: { operators: [], parents: [] },
      }),
    );
    return printedAs({ members, order: byFitness }, () =>
      fc.stringify(members.map(({ origin: _, ...shown }) => shown)),
    );
  });
}
