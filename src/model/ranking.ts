import type { Problem } from '../data/problem.js';
import { printedSize } from '../encoding/format.js';
import type { Tree } from '../encoding/tree.js';
import { hazardsIn } from '../evaluation/intervals.js';
import { squaredError } from '../evaluation/losses.js';
import { rangesOf, widerRangesOf } from '../evaluation/ranges.js';
import { wholePower } from '../math/float.js';
import { lowest } from '../math/lowest.js';
import { memoised } from '../math/memoised.js';
import { CRITERIA, type CriterionName } from './criteria.js';
import { fragility, overstatement } from './fragility.js';
import type { Verdict } from './judge.js';
import { wildness } from './wildness.js';

/** A formula that may fail inside the inputs' ranges has to win by this much: a tenth of its squared error, and more. */
const HAZARD_NATS = { fixed: 6, perRow: 0.05, perRowOutside: 0.01 };
/** A pole in a much longer formula is an accident of the fit, however close that is. */
const SIZE_OF_A_LAW = 25;
/** The search has fitted a formula's form to the extreme rows too, and not just its constants. */
const FRAGILITY_WEIGHT = 2;
/** Formulas with up to this many times the leader's error are its rivals. */
const RIVALS = 3;
/** About what a node costs to state. */
export const NATS_PER_COST = 2;
/** A formula that is this close, or rests on this many rows, is trusted wherever it leads. */
const TRUSTED = { error: 0.005, rows: 1000 };

/** Orders formulas by a criterion, and by the risks that the criterion does not see. */
export class Ranking {
  /** Whether the aim is the least squared error on new rows. */
  readonly isForPrediction: boolean;
  readonly #merit: (verdict: Verdict) => number;

  /** `drafts` show what the noise is like. There must be at least one. */
  constructor(
    criterion: CriterionName,
    train: Problem,
    drafts: readonly Verdict[],
    surcharge = (_: Tree) => 0,
  ) {
    const {
      evaluator,
      criterion: { loss },
    } = drafts[0].judge;
    this.isForPrediction = criterion === 'mdl' && loss === squaredError;
    function risk({ tree }: Verdict): number {
      if (criterion === 'best' || hazardsIn(tree, widerRangesOf(train)).length === 0) return 0;
      const isInside = hazardsIn(tree, rangesOf(train)).length > 0;
      const doubt = wholePower(Math.max(printedSize(tree) / SIZE_OF_A_LAW, 1), 3);
      const perRow = isInside ? doubt * HAZARD_NATS.perRow : HAZARD_NATS.perRowOutside;
      return HAZARD_NATS.fixed + evaluator.problem.rows * perRow;
    }
    const plain = memoised(CRITERIA[criterion]);
    const { error } = lowest(drafts, plain);
    const discount = this.isForPrediction
      ? 1 - 1 / overstatement(drafts.filter((one) => one.error <= RIVALS * error))
      : 0;
    this.#merit = memoised(
      (verdict: Verdict) =>
        plain(verdict) - discount * verdict.nats + risk(verdict) + NATS_PER_COST * surcharge(verdict.tree),
    );
  }

  /** The best first. */
  sorted(verdicts: readonly Verdict[]): Verdict[] {
    return verdicts.toSorted(
      (a, b) => this.#merit(a) - this.#merit(b) || printedSize(a.tree) - printedSize(b.tree),
    );
  }

  /** As `sorted`, but the first place also goes by fragility and wildness, which are too slow to work out for all. */
  final(verdicts: readonly Verdict[]): Verdict[] {
    const ranked = this.sorted(verdicts);
    if (!this.isForPrediction) return ranked;
    const isTrusted = ranked
      .slice(0, 1)
      .some(({ error, judge }) => error < TRUSTED.error || judge.evaluator.problem.rows > TRUSTED.rows);
    let best = { at: 0, total: Infinity };
    for (let at = 0; at < ranked.length && this.#merit(ranked[at]) < best.total; at++) {
      const doubt = FRAGILITY_WEIGHT * fragility(ranked[at]) + (isTrusted ? 0 : wildness(ranked[at]));
      const total = this.#merit(ranked[at]) + doubt;
      if (total < best.total) best = { at, total };
    }
    return [...ranked.splice(best.at, 1), ...ranked];
  }
}
