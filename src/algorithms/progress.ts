import type { Split } from '../data/split.js';
import type { Tree } from '../encoding/tree.js';
import { memoised } from '../math/memoised.js';
import { type Fitted, fittedConstant, fittedTree, paretoFront } from '../model/front.js';
import type { Model } from '../model/model.js';
import type { Individual } from '../operators/individual.js';
import type { Snapshot } from '../streams/state.js';
import { type FitResult, fitResult, type ScoredFormula, scoredFormula } from './result.js';

/** A search after one generation. Formulas and scores are worked out only when they are read. */
export interface Progress {
  readonly generation: number;
  readonly evaluations: number;
  readonly seconds: number;
  /** Only on the last one. */
  readonly stopReason?: string;
  /** Absent if the target never changes, since there is then no search. */
  readonly snapshot?: Snapshot<Tree>;
  /** The fittest formula so far. It is the same object until a fitter one appears. */
  readonly best: ScoredFormula & { readonly model: Model };
  /** The result as it stands. It scores the whole front. */
  result(): FitResult;
}

/** The best by the search's own objective, or the one with the least squared error in 64 bits. */
export type Choice = 'fittest' | 'mostAccurate';

/** Turns the snapshots of one run into progress, and scores each individual at most once. */
export function reporter(
  split: Split,
  { seed, startedAt, choose }: { seed: number; startedAt: number; choose: Choice },
): (snapshot?: Snapshot<Tree>) => Progress {
  const mean = fittedConstant(split.train);
  const fitted = memoised(({ genome }: Individual<Tree>) => fittedTree(genome, split.train) ?? mean);
  const described = memoised((one: Fitted) => ({ ...scoredFormula(one, split.test), model: one.model }));
  const elapsed = () => Math.round(performance.now() - startedAt) / 1000;

  return (snapshot) => {
    const { generation = 0, meanSize: meanLength = 1, front: members = [] } = snapshot ?? {};
    // A pass over some of the rows costs a fraction.
    const evaluations = Math.round(snapshot?.evaluations ?? 0);
    const stopReason = snapshot ? snapshot.stopReason : 'constant';
    // A member can be finite in 32 bits and not in 64. The next best then takes its place.
    const fittest = (): Fitted => {
      const member = members.findLast((one) => fitted(one) !== mean);
      return member ? fitted(member) : mean;
    };
    return {
      generation,
      evaluations,
      seconds: elapsed(),
      stopReason,
      snapshot,
      get best() {
        return described(fittest());
      },
      result() {
        const front = paretoFront([mean, ...members.map((member) => fitted(member))]);
        const chosen = choose === 'fittest' ? fittest() : front[front.length - 1];
        const run = {
          seed,
          generations: generation,
          evaluations,
          meanLength,
          stopReason,
          seconds: elapsed(),
        };
        return fitResult(chosen, front, split, run);
      },
    };
  };
}
