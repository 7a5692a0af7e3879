import { map, type OperatorFunction, pipe, scan } from 'rxjs';
import { byFitness, type Individual } from '../../operators/individual.js';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { State } from '../state.js';

type Seen<G> = Pick<State<G>, 'population' | 'front' | 'precision'>;

interface Hall<G> extends Partial<Pick<State, 'precision'>> {
  readonly members: readonly Individual<G>[];
}

/**
 * For each snapshot, the best `size` individuals that any population or front has held so far: one
 * for each hash, the best first. A tie goes to the one that was seen first.
 *
 * @example await lastValueFrom(evolve(algorithm, options).pipe(hallOfFame(10)))
 */
export function hallOfFame<G>(size: number): OperatorFunction<Seen<G>, readonly Individual<G>[]> {
  decode(wholeNumber(1), size, 'the size of a hall of fame');

  function admit(hall: Hall<G>, { population, front, precision }: Seen<G>): Hall<G> {
    // Fitness in 32 bits and in 64 cannot be compared, and only the population and front are scored again.
    const incumbents = hall.precision === precision ? hall.members : [];
    const byHash = new Map<number, Individual<G>>();
    for (const member of [...incumbents, ...front, ...population].sort(byFitness.compare))
      if (byHash.size < size && !byHash.has(member.hash)) byHash.set(member.hash, member);
    return { members: [...byHash.values()], precision };
  }

  return pipe(
    scan(admit, { members: [] }),
    map(({ members }) => members),
  );
}
