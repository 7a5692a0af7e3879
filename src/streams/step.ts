import { concat, defer, EMPTY, expand, last, map, type Observable, of, switchMap } from 'rxjs';
import type { Space } from '../operators/space.js';
import { branch, type Key } from '../random/mix.js';
import { Random } from '../random/random.js';
import { type Algorithm, MAX_PRESSURE } from './algorithm.js';
import { staircaseOf } from './front.js';
import { Harvest, type Source } from './harvest.js';
import type { Round } from './round.js';
import type { State } from './state.js';
import { reinserted, rescored } from './succession.js';

export interface Run<G>
  extends Source<G>,
    Pick<Algorithm<G>, 'offspringSelection' | 'restart'>,
    Required<Pick<Algorithm, 'reinsert' | 'populationSize' | 'poolSize' | 'newcomers'>> {
  readonly space: Space<G>;
  readonly seed: Key;
  readonly countOperators: boolean;
}

export interface Advance<G> {
  readonly state: State<G>;
  /** False if the budget or an interruption cut the generation short. */
  readonly isWhole: boolean;
}

const BRANCHES = { create: 0, breed: 1, rescore: 2, reinsert: 3, fill: 4 };

/** The least count that is `ratio` times `size` or more. Rounding the product up would make 0.55 of 100 be 56. */
function countReaching(ratio: number, size: number): number {
  const nearest = Math.round(ratio * size);
  return nearest / size < ratio ? nearest + 1 : nearest;
}

/** Makes one generation: it breeds, reinserts, and moves to 64 bits if a slot has asked for that. */
export function step<G>(run: Run<G>, state: State<G>): Observable<Advance<G>> {
  const { populationSize, poolSize, newcomers, offspringSelection, countOperators } = run;
  const { precision } = state;
  const members = state.generation >= 0 && run.restart?.(state) ? [] : state.population;
  const generation = state.generation + 1;
  const keyFor = (purpose: keyof typeof BRANCHES) => branch(branch(run.seed, generation), BRANCHES[purpose]);
  const front = staircaseOf(state.front);
  // Under offspring selection a child counts towards the quota even if it cannot survive.
  const bound = offspringSelection ? Infinity : (run.reinsert.bound?.(members, populationSize) ?? Infinity);
  const round = (purpose: Round<G>['purpose'], slots: number, attempt = 0): Round<G> => ({
    purpose,
    slots,
    key: attempt === 0 ? keyFor(purpose) : branch(keyFor(purpose), -attempt),
    generation,
    precision,
    members,
    bound,
    front,
    countOperators,
  });

  const harvest = new Harvest(run, state.evaluations);
  const reapIfAny = (purpose: Round<G>['purpose'], slots: () => number) =>
    defer(() => (harvest.isWhole && slots() > 0 ? harvest.reap(round(purpose, slots())) : EMPTY));
  let selectionPressure = 0;

  /** Retries in rounds of the pool's size until enough children are accepted, then fills up with any. */
  function selectOffspring({ successRatio = 1, maxPressure = MAX_PRESSURE }): Observable<unknown> {
    const quota = countReaching(successRatio, poolSize);
    const mostSlots = countReaching(maxPressure, populationSize);
    let attempts = 0;
    function retry(): Observable<unknown> {
      selectionPressure = harvest.slots / populationSize;
      const slots = Math.min(poolSize, mostSlots - harvest.slots);
      const goesOn = harvest.isWhole && harvest.offspring.length < quota && slots > 0;
      return goesOn ? harvest.reap(round('breed', slots, attempts++), quota) : EMPTY;
    }
    return concat(
      defer(retry).pipe(expand(retry)),
      reapIfAny('fill', () => poolSize - Math.max(quota, harvest.offspring.length)),
    );
  }

  const breeding = offspringSelection
    ? selectOffspring(offspringSelection)
    : reapIfAny('breed', () => poolSize);
  const rounds =
    members.length === 0
      ? reapIfAny('create', () => populationSize)
      : concat(
          breeding,
          reapIfAny('create', () => newcomers),
        );

  /** Fitness in 32 bits and in 64 cannot be compared, so the population and the front are scored again. */
  function in64Bits(next: State<G>): Observable<Advance<G>> {
    const everyone = [...next.population, ...next.front];
    return new Harvest(run, next.evaluations)
      .reap({ ...round('rescore', everyone.length), precision: 64, members: everyone })
      .pipe(
        map(({ offspring, evaluations, isWhole }) => ({
          state: { ...(isWhole ? rescored(next, offspring, run.space) : next), evaluations },
          isWhole,
        })),
      );
  }

  return rounds.pipe(
    last(),
    switchMap(() => {
      const { slots, isWhole, demands64Bits } = harvest;
      if (slots === 0) return of({ state, isWhole });
      const next = {
        ...reinserted(run, { ...state, population: members }, harvest, new Random(keyFor('reinsert'))),
        selectionPressure,
      };
      return isWhole && demands64Bits && precision === 32 ? in64Bits(next) : of({ state: next, isWhole });
    }),
  );
}
