import { defer, identity, map, type Observable } from 'rxjs';
import type { Space } from '../operators/space.js';
import { decode } from '../validation/decode.js';
import { FieldError } from '../validation/field-error.js';
import type { Algorithm } from './algorithm.js';
import { generationsFrom } from './generations.js';
import { epochsFrom } from './islands/epochs.js';
import { persistence } from './persistence.js';
import { algorithmSettings, evolveOptions, type RunOptions } from './run-options.js';
import { initialState, type Snapshot } from './state.js';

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
  return defer(() => {
    decode(evolveOptions, options, 'the options of `evolve`');
    const { populationSize, poolSize, newcomers, offspringSelection, islands } = algorithm;
    decode(algorithmSettings, { populationSize, poolSize, newcomers, offspringSelection }, 'the algorithm');
    if (options.cluster && !islands)
      throw new FieldError('the options', 'cluster', 'needs islands to hand out.');
    const space = algorithm.space(options.problem);
    const { resumed, saved } = persistence(algorithm, space, options);
    const start = resumed ?? options.from ?? initialState<G>(space.precision ?? 64);
    if (start.generation >= 0 && start.islands?.length !== islands?.count)
      throw new FieldError('the options', 'from', 'is the state of a run with another number of islands.');
    return (islands ? epochsFrom : generationsFrom)(start, algorithm, space, options).pipe(
      resumed ? map((snapshot) => ({ ...snapshot, resumedFrom: resumed.generation })) : identity,
      saved,
    );
  });
}
