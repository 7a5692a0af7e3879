import {
  catchError,
  concat,
  connectable,
  EMPTY,
  expand,
  map,
  Observable,
  of,
  ReplaySubject,
  throwError,
} from 'rxjs';
import type { Space } from '../operators/space.js';
import { DEFAULT_SEED } from '../random/random.js';
import { decode } from '../validation/decode.js';
import { type Algorithm, MAX_PRESSURE } from './algorithm.js';
import { fanOut } from './fan-out.js';
import { interruption } from './interruption.js';
import { lanesFor } from './lanes.js';
import { persistence } from './persistence.js';
import { algorithmSettings, evolveOptions, type RunOptions } from './run-options.js';
import { initialState, type Snapshot, type State } from './state.js';
import { type Run, step } from './step.js';
import { WorkerError } from './threads/worker-error.js';

/** Replays to each round what its source has emitted since the run began. */
const remembered = <T>(source: Observable<T>) =>
  connectable(source, { connector: () => new ReplaySubject<T>(), resetOnDisconnect: false });

/**
 * Runs an algorithm, and emits one immutable snapshot for each generation. The Observable is cold:
 * each subscription is a run of its own, and unsubscribing stops it and frees its workers.
 *
 * @example
 * evolve(algorithm, { problem, seed: 42, generations: 100 }).subscribe(({ best }) => show(best));
 */
export function evolve<G, S extends Space<G>, P>(
  algorithm: Algorithm<G, S, P>,
  options: RunOptions<G, P>,
): Observable<Snapshot<G>> {
  return new Observable((subscriber) => {
    decode(evolveOptions, options, 'the options of `evolve`');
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
    decode(algorithmSettings, { populationSize, poolSize, newcomers, offspringSelection }, 'the algorithm');
    const space = algorithm.space(options.problem);
    const { resumed, saved } = persistence(algorithm, space, options);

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
      best: latest.front[latest.front.length - 1],
      stopReason: latest === state ? reasonToStop(latest) : (interruptedFor ?? 'evaluations'),
      ...(resumed && { resumedFrom: resumed.generation }),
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

    const start = resumed ?? options.from ?? initialState<G>(space.precision ?? 64);
    const isOver = start.generation >= 0 && reasonToStop(start) !== undefined;
    // Each step waits for the host or for a worker, so `expand` never recurses.
    return (isOver ? of(snapshot(start, start)) : after(start))
      .pipe(
        expand(({ stopReason, state }) => (stopReason ? EMPTY : after(state))),
        saved,
      )
      .subscribe(subscriber);
  });
}
