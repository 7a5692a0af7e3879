import type { Problem } from '../data/problem.js';
import { printedSize } from '../encoding/format.js';
import type { Tree } from '../encoding/tree.js';
import { hazardsIn } from '../evaluation/intervals.js';
import { type Loss, squaredError } from '../evaluation/losses.js';
import { rangesOf, widerRangesOf } from '../evaluation/ranges.js';
import { memoised } from '../math/memoised.js';
import { CRITERIA, type CriterionName } from './criteria.js';
import { type Fitted, fitted, paretoFront } from './front.js';
import { Judge, type Verdict } from './judge.js';
import { unscaledLength } from './scaling.js';
import { Tidier, type TidyRules } from './tidy/tidy.js';

export interface ChoiceRules extends Omit<TidyRules, 'positive'> {
  readonly train: Problem;
  /** The rows on which formulas are compared. The winner is then refitted on all. */
  readonly sample: Problem;
  readonly loss: Loss;
  readonly criterion: CriterionName;
  /** A formula that the choice must be at least as accurate as. */
  readonly start?: Tree;
}

export interface Choice {
  readonly chosen: Fitted;
  readonly front: readonly Fitted[];
  /** Whether the formulas' fixed numbers were snapped to the data. */
  readonly isTidied?: boolean;
}

/** A formula that may fail inside the inputs' ranges has to win by this much: a tenth of its squared error, and more. */
const HAZARD_NATS = { fixed: 6, perRow: 0.05, perRowOutside: 0.01 };
const THOROUGHLY_TIDIED = 2;
/** Other members of the front are trimmed only if that is quick. */
const QUICK_LENGTH = 20;
/** A formula that is further over the size limit than this is not worth cutting down. */
const MOST_EXCESS = 10;

/** Tidies scaled trees, which come smallest first, and picks one. The first must be a constant. */
export function tidyAndChoose(trees: readonly Tree[], rules: ChoiceRules): Choice {
  const { train, sample, loss, criterion, maxSize } = rules;
  const ranges = rangesOf(train);
  const tidierOn = (problem: Problem) =>
    new Tidier(new Judge(problem, loss), {
      ...rules,
      positive: ranges.map(([low]) => low > 0),
      snaps: problem === train,
    });
  const tidier = tidierOn(sample);
  function risk({ tree }: Verdict): number {
    if (criterion === 'best' || hazardsIn(tree, widerRangesOf(train)).length === 0) return 0;
    return (
      HAZARD_NATS.fixed +
      sample.rows * (hazardsIn(tree, ranges).length > 0 ? HAZARD_NATS.perRow : HAZARD_NATS.perRowOutside)
    );
  }
  const merit = memoised((verdict: Verdict) => CRITERIA[criterion](verdict) + risk(verdict));
  const byMerit = (a: Verdict, b: Verdict) =>
    merit(a) - merit(b) || printedSize(a.tree) - printedSize(b.tree);

  // If time runs out, the work has gone to the likeliest winners.
  const drafts = trees
    .toReversed()
    .map((tree) => tidier.lightly(tree))
    .filter(({ error }) => error < Infinity);
  const leaders = new Set([...drafts.toSorted(byMerit).slice(0, THOROUGHLY_TIDIED), drafts[0]]);
  const tidied = [...new Set([...leaders, ...drafts])].flatMap((draft) => {
    const isQuick = draft.tree.nodes.length <= QUICK_LENGTH;
    const tidy = leaders.has(draft) ? tidier.thoroughly(draft) : isQuick ? tidier.trimmed(draft) : draft;
    // Tidying goes by description length, and another rule may prefer what it took away.
    return criterion !== 'mdl' ||
      (printedSize(tidy.tree) < printedSize(draft.tree) && tidy.nats > draft.nats + 4)
      ? [tidy, draft]
      : [tidy];
  });
  const candidates = tidied.flatMap((verdict) =>
    printedSize(verdict.tree) > maxSize + MOST_EXCESS ? [] : (tidier.withinSize(verdict) ?? []),
  );

  const scored = ({ tree, error }: Verdict) =>
    fitted(tree, train, unscaledLength(tree), loss === squaredError ? undefined : error);
  const finisher = sample === train ? tidier : tidierOn(train);
  const start = rules.start && finisher.lightly(rules.start);
  function finished(verdict: Verdict): Fitted | undefined {
    const refitted = sample === train ? verdict : finisher.trimmed(finisher.lightly(verdict.tree));
    const presented = finisher.presented(refitted);
    return start && presented.nats > start.nats ? undefined : scored(presented);
  }
  const ranked = candidates.toSorted(byMerit);
  let chosen: Fitted | undefined;
  const winner = ranked.find((verdict) => {
    chosen = finished(verdict);
    return chosen;
  });
  chosen ??= (start && scored(start)) ?? (scored(tidier.lightly(trees[0])) as Fitted);
  const { size } = chosen.model;
  // A longer formula that only fits the rounding better is of no use to anybody.
  const others = candidates.filter(
    (one) => one !== winner && (printedSize(one.tree) < size || one.nats < (winner?.nats ?? Infinity) - 1),
  );
  return {
    isTidied: true,
    chosen,
    front: paretoFront(
      others.flatMap((one) => scored(tidier.presented(one)) ?? []),
      chosen,
    ),
  };
}
