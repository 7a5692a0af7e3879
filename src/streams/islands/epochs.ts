import {
  catchError,
  concat,
  defer,
  EMPTY,
  expand,
  identity,
  map,
  mergeMap,
  Observable,
  of,
  switchMap,
  take,
  takeUntil,
  throwError,
  toArray,
} from 'rxjs';
import type { Space } from '../../operators/space.js';
import { branch } from '../../random/mix.js';
import { DEFAULT_SEED, Random } from '../../random/random.js';
import type { Algorithm } from '../algorithm.js';
import { interruption } from '../interruption.js';
import { remembered } from '../remembered.js';
import type { RunOptions } from '../run-options.js';
import { bestOf, type Snapshot, type State } from '../state.js';
import { WorkerError } from '../threads/worker-error.js';
import { type Ending, type Epoch, type Habitat, habitat } from './epoch.js';
import { habitatsFor } from './habitats.js';
import { merged } from './merged.js';
import { type Archipelago, migrated } from './migration.js';

/** Each habitat takes the next epoch when it has finished one. */
function lived<G>(
  epochs: readonly Epoch<State<G>>[],
  habitats: Observable<Habitat<G>>,
): Observable<Ending<State<G>> & { at: number }> {
  const waiting = epochs.entries();
  function work(live: Habitat<G>) {
    const { value: next } = waiting.next();
    return next ? live(next[1]).pipe(map((ending) => ({ ...ending, at: next[0] }))) : EMPTY;
  }
  return habitats.pipe(
    mergeMap((live) => work(live).pipe(expand(() => work(live)))),
    take(epochs.length),
  );
}

/** The share of a time limit that is left for the islands' last states to come back. */
const HOMECOMING = 0.05;

/** Ends epochs just before the run's time is up, so that what they have found is kept. */
function within<G>(timeLimit?: number): (live: Habitat<G>) => Habitat<G> {
  if (timeLimit === undefined) return identity;
  const due = performance.now() / 1000 + timeLimit - Math.min(HOMECOMING * timeLimit, 1);
  return (live) => (epoch) => live({ ...epoch, timeLimit: Math.max(due - performance.now() / 1000, 1e-3) });
}

/** A member of the front that has only been on a journey stays the object that it was. */
function withKnownFront<G>(next: State<G>, { front }: State<G>): State<G> {
  const known = new Map(front.map((member) => [`${member.id} ${member.fitness}`, member]));
  return {
    ...next,
    front: next.front.map((member) => known.get(`${member.id} ${member.fitness}`) ?? member),
  };
}

/** The islands of a run, with one snapshot for their first generation and one for each interval. */
export function epochsFrom<G, S extends Space<G>, P>(
  start: State<G>,
  algorithm: Algorithm<G, S, P>,
  space: S,
  options: RunOptions<G, P>,
): Observable<Snapshot<G>> {
  const {
    seed = DEFAULT_SEED,
    generations = Infinity,
    evaluations: budget = Infinity,
    countOperators,
  } = options;
  const archipelago = algorithm.islands as Archipelago;
  const { count, interval } = archipelago;

  function reasonToStop(state: State<G>): string | undefined {
    if (state.generation >= generations) return 'generations';
    return state.evaluations >= budget ? 'evaluations' : algorithm.until?.(state);
  }

  const snapshot = (latest: State<G>, state: State<G>, stopReason?: string): Snapshot<G> => ({
    ...latest,
    best: bestOf(latest),
    stopReason,
    state,
  });

  function epochsAfter(state: State<G>): Epoch<State<G>>[] {
    const { generation, islands = Array<State<G>>(count).fill(state) } = state;
    const share = (budget - state.evaluations) / count;
    return (
      generation > 0
        ? migrated(islands, archipelago, new Random(branch(branch(seed, -1), generation)))
        : islands
    ).map((island, at) => ({
      state: island,
      seed: branch(seed, at),
      generations: Math.min(generations, interval * (Math.floor(generation / interval) + 1)),
      evaluations: share < Infinity ? island.evaluations + share : undefined,
      countOperators,
    }));
  }

  return new Observable((subscriber) => {
    if (start.generation >= 0 && reasonToStop(start))
      return of(snapshot(start, start, reasonToStop(start))).subscribe(subscriber);
    const habitats = remembered(habitatsFor(algorithm, space, options).pipe(map(within(options.timeLimit))));
    const interrupted = remembered(interruption(options.timeLimit, options.signal));
    subscriber.add(interrupted.connect());
    subscriber.add(habitats.connect());

    /** A run has to end with a best individual, so one is made here if no island has any yet. */
    function cutShort(
      state: State<G>,
      epochs: readonly Epoch<State<G>>[],
      reached: readonly State<G>[],
    ): Observable<Snapshot<G>> {
      const known = reached.some(({ front }) => front.length > 0)
        ? of(reached)
        : habitat(
            algorithm,
            space,
            options.problem,
          )({ ...epochs[0], evaluations: 1 }).pipe(map((first) => reached.with(0, first.state)));
      return known.pipe(
        switchMap((islands) => interrupted.pipe(map((reason) => snapshot(merged(islands), state, reason)))),
      );
    }

    const after = (state: State<G>): Observable<Snapshot<G>> =>
      defer(() => {
        const epochs = epochsAfter(state);
        return lived(epochs, habitats).pipe(
          takeUntil(interrupted),
          toArray(),
          switchMap((endings) => {
            const reached = epochs.map((epoch) => epoch.state);
            for (const ending of endings) reached[ending.at] = ending.state;
            if (endings.length < count) return cutShort(state, epochs, reached);
            const next = withKnownFront(merged(reached), state);
            const reasons = endings.sort((a, b) => a.at - b.at).map(({ stopReason }) => stopReason);
            const cut = reasons.find((reason) => reason === 'evaluations' || reason === 'timelimit');
            if (cut) return of(snapshot(next, state, cut));
            // Only a run that is resumed between two epochs ends as an unbroken one would.
            const isWhole = next.generation % interval === 0;
            return of(
              snapshot(
                next,
                isWhole ? next : state,
                reasonToStop(next) ?? (reasons.includes('generations') ? undefined : reasons[0]),
              ),
            );
          }),
        );
      }).pipe(
        catchError((error) =>
          concat(
            error instanceof WorkerError && state.generation >= 0
              ? of(snapshot(state, state, 'failed'))
              : EMPTY,
            throwError(() => error),
          ),
        ),
      );

    return after(start)
      .pipe(expand(({ stopReason, state }) => (stopReason ? EMPTY : after(state))))
      .subscribe(subscriber);
  });
}
