import { byFitness, type Fitness, type Population } from '../operators/individual.js';

/** Members with these fitnesses and no genomes. Each one's id and hash is its index. */
export const populationWith = (fitnesses: readonly (number | Fitness)[]): Population<null> => ({
  members: fitnesses.map((fitness, id) => ({
    id,
    genome: null,
    fitness: [fitness].flat(),
    size: 1,
    hash: id,
    born: 0,
    origin: { operators: [], parents: [] },
  })),
  order: byFitness,
});
