import type { Problem } from '../data/problem.js';
import { printedSize } from '../encoding/format.js';
import type { Tree } from '../encoding/tree.js';
import { type Loss, squaredError } from '../evaluation/losses.js';
import { rangesOf } from '../evaluation/ranges.js';
import { memoised } from '../math/memoised.js';
import type { CriterionName } from './criteria.js';
import { type Fitted, fitted, paretoFront } from './front.js';
import { Judge, type Verdict } from './judge.js';
import { Ranking } from './ranking.js';
import type { Estimate } from './refit/estimates.js';
import { unscaledLength } from './scaling.js';
import { withShrunkTerms } from './shrinkage.js';
import { Tidier, type TidyRules } from './tidy/tidy.js';

export interface ChoiceRules extends Omit<TidyRules, 'positive'> {
  /** All training rows, for the inputs' ranges. */
  readonly train: Problem;
  /** The training rows that are complete in a tree's inputs. */
  trainFor(tree: Tree): Problem | undefined;
  /** The rows on which formulas are compared. The winner is then refitted on all. */
  readonly sample: Problem;
  readonly loss: Loss;
  readonly criterion: CriterionName;
  /** A formula that the choice must be at least as accurate as. */
  readonly start?: Tree;
  /** Whether shrunk linear terms of any input may join the formula. */
  readonly shrink: boolean;
}

/** What a result says of its formula, if the search was told more than the data. */
export interface Findings {
  /** A template's, in the order in which it first names them. */
  readonly parameters?: readonly Estimate[];
  /** What stands in each of its holes, as in `f(c) = c^2`. */
  readonly holes?: readonly string[];
  /** The numbers that have units. */
  readonly constantUnits?: readonly {
    readonly name?: string;
    readonly value: number;
    readonly unit: string;
  }[];
}

export interface Choice {
  readonly findings?: Findings;
  /** Whether nothing but a constant kept to the rules. */
  readonly isCornered?: boolean;
  readonly chosen: Fitted;
  readonly front: readonly Fitted[];
  /** Whether the formulas' fixed numbers were snapped to the data. */
  readonly isTidied?: boolean;
  /** Whether the chosen formula's coefficients were shrunk towards 0. */
  readonly isShrunk?: boolean;
  /** Whether the formulas give probabilities, which have no intervals. */
  readonly isProbability?: boolean;
  /** Whether no formula that the search found is defined on all rows. */
  readonly isFallback?: boolean;
}

const THOROUGHLY_TIDIED = 2;
/** Other members of the front are trimmed only if that is quick. */
const QUICK_LENGTH = 20;
/** A long formula is not trimmed again on a large table, where each try takes seconds. */
const MOST_TRIMMED_NODE_ROWS = 4e6;
/** A formula that is further over the size limit than this is not worth cutting down. */
const MOST_EXCESS = 10;

function shrunkFrom(verdict: Verdict, tidier: Tidier): Verdict | undefined {
  const { judge, rules } = tidier;
  const admits = (tree: Tree) => tidier.allows(tree) && printedSize(tree) <= rules.maxSize;
  const tree = withShrunkTerms(verdict, judge.evaluator.problem, admits);
  return tree && tidier.presented(tidier.simplified(tree));
}

/** Tidies scaled trees, which come smallest first, and picks one. The first is the last resort. Undefined if none keeps to the laws. */
export function tidyAndChoose(trees: readonly Tree[], rules: ChoiceRules): Choice | undefined {
  const { train, trainFor, sample, loss, criterion, maxSize } = rules;
  const ranges = rangesOf(train);
  const tidierOn = (problem: Problem, snaps: boolean) =>
    new Tidier(new Judge(problem, loss), {
      ...rules,
      positive: ranges.map(([low]) => low > 0),
      snaps,
    });
  const tidier = tidierOn(sample, sample === train);

  // If time runs out, the work has gone to the likeliest winners.
  const drafts = trees.map((tree) => tidier.simplified(tree)).filter(({ error }) => error < Infinity);
  const ranking = new Ranking(criterion, train, drafts, rules.laws?.surcharge);
  const likeliest = ranking.sorted(drafts);
  const leaders = [...likeliest.slice(0, THOROUGHLY_TIDIED), drafts[drafts.length - 1]];
  const isQuick = ({ tree }: Verdict) => tree.nodes.length <= QUICK_LENGTH;
  const queue = new Set([...leaders.slice(0, -1), ...likeliest.filter(isQuick), ...leaders, ...likeliest]);
  const tidied = [...queue].flatMap((found) => {
    const draft = tidier.refitted(found);
    const tidy = leaders.includes(found)
      ? tidier.thoroughly(draft)
      : isQuick(found)
        ? tidier.trimmed(draft)
        : draft;
    // Tidying goes by description length, and another rule may prefer what it took away.
    return criterion !== 'mdl' ||
      (printedSize(tidy.tree) < printedSize(draft.tree) && tidy.nats > draft.nats + 4)
      ? [tidy, draft]
      : [tidy];
  });
  const candidates = tidied.flatMap((verdict) =>
    printedSize(verdict.tree) > maxSize + MOST_EXCESS ? [] : (tidier.withinSize(verdict) ?? []),
  );

  function scored({ tree, error }: Verdict): Fitted | undefined {
    const rows = trainFor(tree);
    if (!tidier.isLawful(tree) || (rules.laws && printedSize(tree) + rules.laws.surcharge(tree) > maxSize))
      return undefined;
    return rows && fitted(tree, rows, unscaledLength(tree), loss === squaredError ? undefined : error);
  }
  const finisherOn = memoised((rows: Problem) => (sample === train ? tidier : tidierOn(rows, true)));
  const finisherFor = (tree: Tree) => finisherOn(trainFor(tree) ?? sample);
  /** Dropping an input may bring back the rows that lack it. */
  function onAllRows(tree: Tree): Verdict {
    const finisher = finisherFor(tree);
    const { rows } = finisher.judge.evaluator.problem;
    const refitted = finisher.lightly(tree);
    const trimmed =
      rows * printedSize(tree) > MOST_TRIMMED_NODE_ROWS && tree.nodes.length > QUICK_LENGTH
        ? refitted
        : finisher.trimmed(refitted);
    const gainsRows = (trainFor(trimmed.tree)?.rows ?? 0) > rows;
    return gainsRows ? onAllRows(trimmed.tree) : trimmed;
  }
  const tunedStart = rules.start && finisherFor(rules.start).lightly(rules.start);
  const start = tunedStart && tidier.isLawful(tunedStart.tree) ? tunedStart : undefined;
  function finished(verdict: Verdict): Fitted | undefined {
    const refitted = sample === train ? verdict : onAllRows(verdict.tree);
    const presented = finisherOn(refitted.judge.evaluator.problem).presented(refitted);
    const isWorse =
      start &&
      (start.judge === presented.judge ? presented.nats > start.nats : presented.error > start.error);
    return isWorse ? undefined : scored(presented);
  }
  const ranked = ranking.final(candidates);
  const shrunk =
    rules.shrink && ranking.isForPrediction && ranked.length > 0 && !start
      ? shrunkFrom(ranked[0], tidier)
      : undefined;
  let chosen: Fitted | undefined;
  const winner = [...(shrunk ? [shrunk] : []), ...ranked].find((verdict) => {
    chosen = verdict === shrunk ? scored(shrunk) : finished(verdict);
    return chosen;
  });
  chosen ??= (start && scored(start)) ?? scored(tidier.lightly(trees[0]));
  if (!chosen) return undefined;
  const { size } = chosen.model;
  // A longer formula that only fits the rounding better is of no use to anybody.
  const others = candidates.filter(
    (one) => one !== winner && (printedSize(one.tree) < size || one.nats < (winner?.nats ?? Infinity) - 1),
  );
  return {
    isTidied: true,
    isShrunk: shrunk !== undefined && winner === shrunk,
    chosen,
    front: paretoFront(
      others.flatMap((one) => scored(tidier.presented(one)) ?? []),
      chosen,
    ),
  };
}
