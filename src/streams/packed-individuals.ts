import type { Individual } from '../operators/individual.js';
import type { Packed, Space } from '../operators/space.js';

/** Individuals as a few arrays, which copy between threads seven times faster than objects. */
export interface PackedIndividuals {
  readonly genomes: Packed;
  /** For each: id, size, hash, birth, and then fitness, parents and operators, each after its count. */
  readonly numbers: Float64Array;
  readonly operatorNames: readonly string[];
}

export function packIndividuals<G>(
  individuals: readonly Individual<G>[],
  space: Space<G>,
): PackedIndividuals {
  let count = 0;
  for (const { fitness, origin } of individuals)
    count += 7 + fitness.length + origin.parents.length + origin.operators.length;
  const numbers = new Float64Array(count);
  const operatorNames: string[] = [];
  let end = 0;
  for (const { id, size, hash, born, fitness, origin } of individuals) {
    numbers[end++] = id;
    numbers[end++] = size;
    numbers[end++] = hash;
    numbers[end++] = born;
    numbers[end++] = fitness.length;
    for (const value of fitness) numbers[end++] = value;
    numbers[end++] = origin.parents.length;
    for (const parent of origin.parents) numbers[end++] = parent;
    numbers[end++] = origin.operators.length;
    for (const name of origin.operators) {
      const index = operatorNames.indexOf(name);
      numbers[end++] = index < 0 ? operatorNames.push(name) - 1 : index;
    }
  }
  return { genomes: space.pack(individuals.map(({ genome }) => genome)), numbers, operatorNames };
}

export function unpackIndividuals<G>(
  { genomes, numbers, operatorNames }: PackedIndividuals,
  space: Space<G>,
): Individual<G>[] {
  let next = 0;
  function list(): number[] {
    const items: number[] = [];
    for (let count = numbers[next++]; count > 0; count--) items.push(numbers[next++]);
    return items;
  }
  return space.unpack(genomes).map((genome) => {
    const id = numbers[next++];
    const size = numbers[next++];
    const hash = numbers[next++];
    const born = numbers[next++];
    const fitness = list();
    const parents = list();
    const operators = list().map((index) => operatorNames[index]);
    return { id, genome, fitness, size, hash, born, origin: { operators, parents } };
  });
}

/** The same individuals with the young ones' genomes in memory of their own, so that they pin no dead siblings. */
export function compacted<G>(
  individuals: readonly Individual<G>[],
  isYoung: (individual: Individual<G>) => boolean,
  space: Space<G>,
): Individual<G>[] {
  const genomes = space.unpack(space.pack(individuals.filter(isYoung).map(({ genome }) => genome)));
  let next = 0;
  return individuals.map((individual) => {
    if (!isYoung(individual)) return individual;
    const { id, fitness, size, hash, born, origin } = individual;
    return { id, genome: genomes[next++], fitness, size, hash, born, origin };
  });
}
