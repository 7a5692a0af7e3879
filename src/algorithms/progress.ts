import type { Split } from '../data/split.js';
import type { Tree } from '../encoding/tree.js';
import type { Loss } from '../evaluation/losses.js';
import { memoised } from '../math/memoised.js';
import { CRITERIA } from '../model/criteria.js';
import { type Fitted, fittedConstant, fittedTree, paretoFront } from '../model/front.js';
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
  /** The formula that would be chosen now. It is the same object until a better one appears. */
  readonly best: ScoredFormula;
  /** The result as it stands. It scores the whole front. */
  result(): FitResult;
}

/** The best by the search's own objective, or by one of the criteria. */
export type Choice = 'fittest' | keyof typeof CRITERIA;

export interface Report {
  readonly seed: number;
  readonly startedAt: number;
  readonly choose: Choice;
  readonly loss: Loss;
  /** From a genome to a tree over the user's columns. */
  readonly restore: (genome: Tree) => Tree;
}

/** Turns the snapshots of one run into progress, and scores each individual at most once. */
export function reporter(
  split: Split,
  { seed, startedAt, choose, loss, restore }: Report,
): (snapshot?: Snapshot<Tree>) => Progress {
  const mean = fittedConstant(split.train, loss);
  const fitted = memoised(
    ({ genome }: Individual<Tree>) =>
      fittedTree(restore(genome), split.train, loss, genome.nodes.length) ?? mean,
  );
  const merit = memoised((one: Fitted) => (choose === 'fittest' ? 0 : CRITERIA[choose](one, split.train)));
  const described = memoised((one: Fitted) => scoredFormula(one, split.test));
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
    const scoredFront = () => paretoFront([mean, ...members.map((member) => fitted(member))]);
    const chosen = () =>
      choose === 'fittest' ? fittest() : scoredFront().reduce((a, b) => (merit(b) < merit(a) ? b : a));
    return {
      generation,
      evaluations,
      seconds: elapsed(),
      stopReason,
      snapshot,
      get best() {
        return described(chosen());
      },
      result() {
        const run = {
          seed,
          generations: generation,
          evaluations,
          meanLength,
          stopReason,
          seconds: elapsed(),
        };
        return fitResult(chosen(), scoredFront(), split, run);
      },
    };
  };
}
