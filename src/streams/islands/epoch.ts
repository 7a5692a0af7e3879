import { asapScheduler, last, map, type Observable, subscribeOn } from 'rxjs';
import type { Space } from '../../operators/space.js';
import type { Algorithm } from '../algorithm.js';
import { generationsFrom } from '../generations.js';
import type { State } from '../state.js';

/** An island's life between two migrations. Unless time runs out, its end depends on nothing else, so it can run anywhere, and again. */
export interface Epoch<State> {
  readonly state: State;
  readonly seed: number;
  /** The limits, counted from the run's start. */
  readonly generations: number;
  readonly evaluations?: number;
  readonly countOperators?: boolean;
  /** Seconds from its own start. */
  readonly timeLimit?: number;
}

export interface Ending<State> {
  readonly state: State;
  readonly stopReason: string;
}

/** Runs an epoch, and emits its ending once. */
export type Habitat<G> = (epoch: Epoch<State<G>>) => Observable<Ending<State<G>>>;

/** On this thread. */
export const habitat =
  <G, S extends Space<G>, P>(algorithm: Algorithm<G, S, P>, space: S, problem: P): Habitat<G> =>
  ({ state: start, ...limits }) =>
    generationsFrom(start, algorithm, space, { ...limits, problem }).pipe(
      subscribeOn(asapScheduler),
      last(),
      map(({ best: _, state: __, stopReason = 'generations', ...state }) => ({ state, stopReason })),
    );
