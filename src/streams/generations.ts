import { catchError, concat, EMPTY, expand, map, Observable, of, throwError } from 'rxjs';
import type { Space } from '../operators/space.js';
import { DEFAULT_SEED } from '../random/random.js';
import { type Algorithm, MAX_PRESSURE } from './algorithm.js';
import { fanOut } from './fan-out.js';
import { interruption } from './interruption.js';
import { lanesFor } from './lanes.js';
import { remembered } from './remembered.js';
import type { RunOptions } from './run-options.js';
import { bestOf, type Snapshot, type State } from './state.js';
import { type Run, step } from './step.js';
import { WorkerError } from './threads/worker-error.js';

/** The generations of one population, from a state until there is a reason to stop. */
export function generationsFrom<G, S extends Space<G>, P>(
  start: State<G>,
  algorithm: Algorithm<G, S, P>,
  space: S,
  options: RunOptions<G, P>,
): Observable<Snapshot<G>> {
  const {
    seed = DEFAULT_SEED,
    generations = Infinity,
    evaluations: budget = Infinity,
    countOperators = false,
  } = options;
  const {
    reinsert,
    until,
    populationSize = 500,
    poolSize = populationSize,
    newcomers = 0,
    offspringSelection,
  } = algorithm;
  return new Observable((subscriber) => {
    const lanes = remembered(lanesFor(algorithm, space, options));
    const interrupted = remembered(interruption(options.timeLimit, options.signal));
    let interruptedFor: string | undefined;
    interrupted.subscribe((reason) => {
      interruptedFor = reason;
    });
    subscriber.add(lanes.connect());
    subscriber.add(interrupted.connect());
    const run: Run<G> = {
      space,
      seed,
      budget,
      reinsert,
      populationSize,
      poolSize,
      newcomers,
      offspringSelection,
      restart: algorithm.restart,
      countOperators,
      dispatch: fanOut(lanes),
      interruption: interrupted,
    };

    function reasonToStop(state: State<G>): string | undefined {
      if (state.generation >= generations) return 'generations';
      if (state.evaluations >= budget) return 'evaluations';
      if (offspringSelection && state.selectionPressure >= (offspringSelection.maxPressure ?? MAX_PRESSURE))
        return 'pressure';
      return until?.(state) ?? interruptedFor;
    }

    const snapshot = (latest: State<G>, state: State<G>): Snapshot<G> => ({
      ...latest,
      best: bestOf(latest),
      stopReason: latest === state ? reasonToStop(latest) : (interruptedFor ?? 'evaluations'),
      state,
    });

    const after = (state: State<G>): Observable<Snapshot<G>> =>
      step(run, state).pipe(
        map(({ state: next, isWhole }) => snapshot(next, isWhole ? next : state)),
        catchError((error) => {
          const hasBest = error instanceof WorkerError && state.generation >= 0;
          return concat(
            hasBest ? of({ ...snapshot(state, state), stopReason: 'failed' }) : EMPTY,
            throwError(() => error),
          );
        }),
      );

    const isOver = start.generation >= 0 && reasonToStop(start) !== undefined;
    // Each step waits for the host or for a worker, so `expand` never recurses.
    return (isOver ? of(snapshot(start, start)) : after(start))
      .pipe(expand(({ stopReason, state }) => (stopReason ? EMPTY : after(state))))
      .subscribe(subscriber);
  });
}
