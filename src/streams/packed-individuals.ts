import type { Individual, Origin } from '../operators/individual.js';
import type { Kin, Packed, Space } from '../operators/space.js';

/** Individuals as a few arrays, which copy between threads seven times faster than objects. */
export interface PackedIndividuals {
  readonly genomes: Packed;
  /** For each: id, size, hash, birth, and then fitness, parents, operators, measurements and errors, each after its count. */
  readonly numbers: Float64Array;
  /** The names of operators and measurements, which stand among the numbers by their index. */
  readonly names: readonly string[];
}

const NO_MEASUREMENTS: [string, number][] = [];
const measurementsOf = ({ measurements }: Origin) =>
  measurements ? Object.entries(measurements) : NO_MEASUREMENTS;

export function packIndividuals<G>(
  individuals: readonly Individual<G>[],
  space: Space<G>,
  kin?: Kin<G>,
): PackedIndividuals {
  let count = 0;
  for (const { fitness, origin, errors } of individuals) {
    count += 9 + fitness.length + origin.parents.length + origin.operators.length;
    count += 2 * measurementsOf(origin).length + (errors?.length ?? 0);
  }
  const numbers = new Float64Array(count);
  const names: string[] = [];
  function indexOf(name: string): number {
    const index = names.indexOf(name);
    return index < 0 ? names.push(name) - 1 : index;
  }
  let end = 0;
  for (const { id, size, hash, born, fitness, origin, errors } of individuals) {
    numbers[end++] = id;
    numbers[end++] = size;
    numbers[end++] = hash;
    numbers[end++] = born;
    numbers[end++] = fitness.length;
    for (const value of fitness) numbers[end++] = value;
    numbers[end++] = origin.parents.length;
    for (const parent of origin.parents) numbers[end++] = parent;
    numbers[end++] = origin.operators.length;
    for (const name of origin.operators) numbers[end++] = indexOf(name);
    const measurements = measurementsOf(origin);
    numbers[end++] = measurements.length;
    for (const [name, value] of measurements) {
      numbers[end++] = indexOf(name);
      numbers[end++] = value;
    }
    numbers[end++] = errors?.length ?? 0;
    if (errors) numbers.set(errors, end);
    end += errors?.length ?? 0;
  }
  return {
    genomes: space.pack(
      individuals.map(({ genome }) => genome),
      kin,
    ),
    numbers,
    names,
  };
}

export function unpackIndividuals<G>(
  { genomes, numbers, names }: PackedIndividuals,
  space: Space<G>,
  kin?: Kin<G>,
): Individual<G>[] {
  let next = 0;
  const number = () => numbers[next++];
  const name = () => names[numbers[next++]];
  const measurement = () => [name(), number()] as const;
  function list<T>(read: () => T): T[] {
    const items = new Array<T>(numbers[next++]);
    for (let index = 0; index < items.length; index++) items[index] = read();
    return items;
  }
  return space.unpack(genomes, kin).map((genome) => {
    const id = number();
    const size = number();
    const hash = number();
    const born = number() | 0;
    const fitness = list(number);
    const parents = list(number);
    const operators = list(name);
    const measured = list(measurement);
    const rows = number();
    const errors = rows > 0 ? numbers.slice(next, next + rows) : undefined;
    next += rows;
    const origin = {
      operators,
      parents,
      measurements: measured.length > 0 ? Object.fromEntries(measured) : undefined,
    };
    return { id, genome, fitness, errors, size, hash, born, origin };
  });
}

/** The same individuals with the young ones' genomes in memory of their own, so that they pin no dead siblings. */
export function compacted<G>(
  individuals: readonly Individual<G>[],
  isYoung: (individual: Individual<G>) => boolean,
  space: Space<G>,
  kin?: Kin<G>,
): Individual<G>[] {
  const genomes = space.unpack(
    space.pack(
      individuals.filter(isYoung).map(({ genome }) => genome),
      kin,
    ),
    kin,
  );
  let next = 0;
  return individuals.map((individual) => {
    if (!isYoung(individual)) return individual;
    const { id, fitness, errors, size, hash, born, origin } = individual;
    return { id, genome: genomes[next++], fitness, errors, size, hash, born, origin };
  });
}
