import type { Individual } from '../operators/individual.js';
import type { Reinserter } from '../operators/reinsertion/reinserter.js';
import type { Kin, Space } from '../operators/space.js';
import type { Random } from '../random/random.js';
import { InputError } from '../validation/input-error.js';
import { extendFront } from './front.js';
import type { Harvest } from './harvest.js';
import { compacted } from './packed-individuals.js';
import type { State } from './state.js';

export const NOTABLE_IMPROVEMENT = { front: 1e-3, population: 1e-2 };
/** Survivors share memory with those born beside them. Repacking them all, this often, frees the dead. */
const GENERATIONS_BETWEEN_REPACKS = 32;

const improvement = (
  { improvedAt, improvedTo }: Pick<State, 'improvedAt' | 'improvedTo'>,
  generation: number,
  lowest: number,
  share: number,
) =>
  lowest + share * Math.abs(lowest) < improvedTo
    ? { improvedAt: generation, improvedTo: lowest }
    : { improvedAt, improvedTo };

/** The state after a generation's offspring have met their parents. */
export function reinserted<G>(
  { space, populationSize, reinsert }: { space: Space<G>; populationSize: number; reinsert: Reinserter },
  state: State<G>,
  { offspring, evaluations, slots, measurements }: Harvest<G>,
  random: Random,
): State<G> {
  const generation = state.generation + 1;
  const isNew = state.population.length === 0;
  const survivors = isNew
    ? offspring.slice(0, populationSize)
    : reinsert(state.population, offspring, populationSize, random);
  if (survivors.length === 0) {
    throw new InputError(
      `Nobody is left in generation ${generation}. The recipe or the reinserter drops everyone.`,
    );
  }
  const repack = generation % GENERATIONS_BETWEEN_REPACKS === 0;
  const population = compacted(
    survivors,
    ({ born }) => repack || born === generation,
    space,
    state.population,
  );
  const front = frontWith(state.front, offspring, space, state.population);

  const leading = population.reduce((lowest, { fitness }) => Math.min(lowest, fitness[0]), Infinity);
  const epoch = isNew ? { startedAt: generation, improvedAt: generation, improvedTo: leading } : state.epoch;
  const size = population.reduce((sum, member) => sum + member.size, 0) / population.length;
  return {
    ...state,
    generation,
    population,
    front,
    evaluations,
    slots: state.slots + slots,
    ...improvement(state, generation, front[front.length - 1].fitness[0], NOTABLE_IMPROVEMENT.front),
    epoch: { ...epoch, ...improvement(epoch, generation, leading, NOTABLE_IMPROVEMENT.population) },
    meanSize: state.meanSize + (size - state.meanSize) / (generation + 1),
    measurements: Object.fromEntries(measurements),
  };
}

/** The state in 64 bits. A member that the recipe dropped on the way keeps its old score. */
export function rescored<G>(state: State<G>, scored: readonly Individual<G>[], space: Space<G>): State<G> {
  const byId = new Map(scored.toReversed().map((member) => [member.id, member]));
  const anew = (member: Individual<G>) => byId.get(member.id) ?? member;
  const population = compacted(state.population.map(anew), () => true, space);
  const front = frontWith([], [...state.front.map(anew), ...population], space);
  return { ...state, population, front, precision: 64 };
}

/** Members of the front live long and users keep them, so each gets memory of its own. */
function frontWith<G>(
  front: readonly Individual<G>[],
  offspring: readonly Individual<G>[],
  space: Space<G>,
  parents?: Kin<G>,
): readonly Individual<G>[] {
  const extended = extendFront(front, offspring);
  if (extended === front) return front;
  return extended.map((member) =>
    front.includes(member) ? member : compacted([member], () => true, space, parents)[0],
  );
}
