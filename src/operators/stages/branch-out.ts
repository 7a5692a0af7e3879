import { mergeMap, type OperatorFunction } from 'rxjs';
import { branch } from '../../random/mix.js';
import type { Child, Context, Parents } from '../candidate.js';
import { varied } from './varied.js';

/** Gives all the genomes that one leads to. */
export type Expansion<G, S> = (genome: G, context: Context<S>) => readonly G[];

/**
 * Fills a slot with every expansion of its genome, a newcomer's too. It is the variation of a search that enumerates.
 *
 * @example pipe(queue.pop(), branchOut(grammarExpansions()), dropDuplicates(), evaluate(nmse()))
 */
export const branchOut = <G, S>(expand: Expansion<G, S>): OperatorFunction<Parents<G, S>, Child<G, S>> =>
  mergeMap((candidate) => {
    const { genome, context, key } = candidate;
    if (context.isRescoring) return [varied(candidate, genome)];
    return expand(genome, context).map((child, at) =>
      varied({ ...candidate, key: branch(key, 2 + at) }, child, expand.name),
    );
  });
