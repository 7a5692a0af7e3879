import { isSome } from 'fp-ts/lib/Option.js';
import {
  defer,
  endWith,
  filter,
  ignoreElements,
  map,
  type Observable,
  of,
  switchMap,
  takeUntil,
  takeWhile,
} from 'rxjs';
import type { Individual } from '../operators/individual.js';
import type { Space } from '../operators/space.js';
import { branch, type Key } from '../random/mix.js';
import { Random } from '../random/random.js';
import { InputError } from '../validation/input-error.js';
import type { Algorithm } from './algorithm.js';
import type { Round } from './breeding.js';
import type { Dispatcher } from './fan-out.js';
import { extendFront, staircaseOf } from './front.js';
import { compacted } from './packed-individuals.js';
import type { State } from './state.js';

export interface Run<G> extends Required<Pick<Algorithm, 'reinsert' | 'populationSize' | 'poolSize'>> {
  readonly space: Space<G>;
  readonly seed: Key;
  readonly budget: number;
  readonly dispatch: Dispatcher<G>;
  /** Emits when the run must end at once, and again for each later subscriber. */
  readonly interruption: Observable<unknown>;
}

export interface Advance<G> {
  readonly state: State<G>;
  /** False if the budget or an interruption cut the generation short. */
  readonly isWhole: boolean;
}

/** The offspring of a round's first `slots` slots, and the budget spent after them. */
interface Harvest<G> {
  readonly offspring: Individual<G>[];
  slots: number;
  evaluations: number;
  demands64Bits: boolean;
}

const BRANCHES = { create: 0, breed: 1, rescore: 2, reinsert: 3 };
const NOTABLE_IMPROVEMENT = 1e-3;
/** Survivors share memory with those born beside them. Repacking them all, this often, frees the dead. */
const GENERATIONS_BETWEEN_REPACKS = 32;

/** Makes one generation: it breeds, reinserts, and moves to 64 bits if a slot has asked for that. */
export function step<G>(run: Run<G>, state: State<G>): Observable<Advance<G>> {
  const { population: members, precision } = state;
  const generation = state.generation + 1;
  const purpose = members.length > 0 ? 'breed' : 'create';
  const round: Round<G> = {
    purpose,
    slots: purpose === 'breed' ? run.poolSize : run.populationSize,
    key: keyFor(run, generation, purpose),
    generation,
    precision,
    members,
    bound: run.reinsert.bound?.(members, run.populationSize) ?? Infinity,
    front: staircaseOf(state.front),
  };
  return harvest(run, round, state.evaluations).pipe(
    switchMap((reaped) => {
      const advance = {
        state: reaped.slots > 0 ? reinserted(run, state, reaped) : state,
        isWhole: reaped.slots === round.slots,
      };
      return advance.isWhole && reaped.demands64Bits && precision === 32
        ? in64Bits(run, advance.state, round)
        : of(advance);
    }),
  );
}

const keyFor = (
  { seed }: Pick<Run<unknown>, 'seed'>,
  generation: number,
  purpose: keyof typeof BRANCHES,
): Key => branch(branch(seed, generation), BRANCHES[purpose]);

/** Spends the budget in slot order, so that it runs out at the same slot on any number of threads. */
function harvest<G>(
  { dispatch, budget, interruption }: Run<G>,
  round: Round<G>,
  spent: number,
): Observable<Harvest<G>> {
  return defer(() => {
    const reaped: Harvest<G> = { offspring: [], slots: 0, evaluations: spent, demands64Bits: false };
    // A run has to end with a best individual, so nothing stops it before it has one.
    const canStop = () => round.members.length + reaped.offspring.length > 0;
    const isSpent = () => reaped.evaluations >= budget && canStop();
    let isInterrupted = false;
    return dispatch(round).pipe(
      map((outcomes) => {
        for (const { cost, demands64Bits, offspring } of outcomes) {
          if (isSpent()) break;
          reaped.slots++;
          reaped.evaluations += cost;
          reaped.demands64Bits ||= demands64Bits;
          if (isSome(offspring)) for (const child of offspring.value) reaped.offspring.push(child);
        }
      }),
      takeUntil(
        interruption.pipe(
          filter(() => {
            isInterrupted = true;
            return canStop();
          }),
        ),
      ),
      takeWhile(() => !isSpent() && !(isInterrupted && canStop())),
      ignoreElements(),
      endWith(reaped),
    );
  });
}

function reinserted<G>(run: Run<G>, state: State<G>, { offspring, evaluations }: Harvest<G>): State<G> {
  const { space, populationSize, reinsert } = run;
  const generation = state.generation + 1;
  const survivors =
    generation === 0
      ? offspring.slice(0, populationSize)
      : reinsert(
          state.population,
          offspring,
          populationSize,
          new Random(keyFor(run, generation, 'reinsert')),
        );
  if (survivors.length === 0)
    throw new InputError(
      `Nobody is left in generation ${generation}. The recipe or the reinserter drops everyone.`,
    );
  const repack = generation % GENERATIONS_BETWEEN_REPACKS === 0;
  const population = compacted(survivors, ({ born }) => repack || born === generation, space);
  const front = frontWith(state.front, offspring, space);

  const [lowest] = front[front.length - 1].fitness;
  const improved = lowest + NOTABLE_IMPROVEMENT * Math.abs(lowest) < state.improvedTo;
  const size = population.reduce((sum, member) => sum + member.size, 0) / population.length;
  return {
    generation,
    population,
    front,
    evaluations,
    precision: state.precision,
    improvedAt: improved ? generation : state.improvedAt,
    improvedTo: improved ? lowest : state.improvedTo,
    meanSize: state.meanSize + (size - state.meanSize) / (generation + 1),
  };
}

/** Members of the front live long and users keep them, so each gets memory of its own. */
function frontWith<G>(
  front: readonly Individual<G>[],
  offspring: readonly Individual<G>[],
  space: Space<G>,
): readonly Individual<G>[] {
  const extended = extendFront(front, offspring);
  return extended === front
    ? front
    : extended.map((member) => (front.includes(member) ? member : compacted([member], () => true, space)[0]));
}

/** Scores the population and the front again, since fitness in 32 bits and in 64 cannot be compared. */
function in64Bits<G>(run: Run<G>, state: State<G>, bred: Round<G>): Observable<Advance<G>> {
  const members = [...state.population, ...state.front];
  const key = keyFor(run, state.generation, 'rescore');
  const round: Round<G> = { ...bred, purpose: 'rescore', slots: members.length, key, precision: 64, members };
  return harvest(run, round, state.evaluations).pipe(
    map(({ offspring, slots, evaluations }) => {
      if (slots < round.slots) return { state: { ...state, evaluations }, isWhole: false };
      const population = compacted(offspring.slice(0, state.population.length), () => true, run.space);
      return {
        state: {
          ...state,
          population,
          front: frontWith([], offspring, run.space),
          evaluations,
          precision: 64,
        },
        isWhole: true,
      };
    }),
  );
}
