import { expanded } from '../../encoding/algebra/arithmetic.js';
import { normalForm } from '../../encoding/algebra/normal-form.js';
import { simplify } from '../../encoding/algebra/simplify.js';
import { written } from '../../encoding/algebra/written.js';
import { apply } from '../../encoding/build.js';
import { printedSize } from '../../encoding/format.js';
import { isTunable } from '../../encoding/node.js';
import type { Primitive } from '../../encoding/primitive.js';
import { primitives } from '../../encoding/primitives.js';
import { primitiveAt } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import { squaredError } from '../../evaluation/losses.js';
import { lowest } from '../../math/lowest.js';
import type { Rules } from '../../operators/knowledge/rules.js';
import type { Judge, Verdict } from '../judge.js';
import { unscaledLength } from '../scaling.js';
import { cutDown, withShortcut, withTermDropped } from './prune.js';
import { rounded } from './round.js';
import { spelling } from './simple-numbers.js';
import { snapped } from './snap.js';
import type { Workshop } from './workshop.js';

export interface TidyRules {
  readonly functions: readonly Primitive[];
  readonly maxLength: number;
  readonly maxSize: number;
  /** For each variable, whether all its training values are above 0. */
  readonly positive: readonly boolean[];
  /** False on a sample of the rows, which cannot tell 5.003 from 5 as all of them can. */
  readonly snaps?: boolean;
  /** Changes only the numbers, though a 0 drops its term. */
  readonly keepsForm?: boolean;
  /** What the user knows of the formula. No step may break it. */
  readonly laws?: Rules;
  isLate(): boolean;
}

/** Three and a half standard errors. */
const MOST_NATS_FOR_A_NUMBER = 6;
/** For a loss that the user chose we know no noise, so its constants stay all but optimal. */
const MOST_SHARE_OF_OTHER_LOSS = 2e-4;
const MOST_EXPANDED_TERMS = 32;
const MOST_STEPS = 80;
/** Only a close fit is likely to be a law in disguise. */
const CLOSE_FIT = 0.1;

/** Makes scaled trees into the formulas that a careful person would write. Every change is scored again. */
export class Tidier implements Workshop {
  readonly sacrifice: number;

  constructor(
    readonly judge: Judge,
    readonly rules: TidyRules,
  ) {
    const { criterion, evaluator } = judge;
    const most =
      criterion.loss === squaredError
        ? MOST_NATS_FOR_A_NUMBER
        : MOST_SHARE_OF_OTHER_LOSS * evaluator.problem.rows;
    this.sacrifice = rules.snaps ? Math.min(most, MOST_NATS_FOR_A_NUMBER) : 0;
  }

  isLate(): boolean {
    return this.rules.isLate();
  }

  isLawful(tree: Tree): boolean {
    return this.rules.laws?.allows(tree) ?? true;
  }

  allows(tree: Tree): boolean {
    const { add, sub, mul } = primitives;
    const allowed = [undefined, add, sub, mul, ...this.rules.functions];
    return (
      unscaledLength(tree) <= this.rules.maxLength &&
      tree.nodes.every((_, at) => allowed.includes(primitiveAt(tree, at)))
    );
  }

  settle(tree: Tree, goal?: number): Verdict | undefined {
    const simple = simplify(tree, this.rules);
    const verdict = this.allows(simple) ? this.judge.refit(simple, goal) : undefined;
    return verdict && verdict.error < Infinity && this.isLawful(verdict.tree) ? verdict : undefined;
  }

  simplified(tree: Tree): Verdict {
    const original = this.judge.assess(tree);
    const simple = simplify(tree, this.rules);
    const verdict = this.allows(simple) && this.isLawful(simple) ? this.judge.assess(simple) : original;
    return verdict.nats < original.nats + 1 ? verdict : original;
  }

  refitted(verdict: Verdict): Verdict {
    const next = this.isLate() ? verdict : this.judge.refit(verdict.tree);
    return this.isLawful(next.tree) ? next : verdict;
  }

  /** Simplifies and refits. Late, it only simplifies. */
  lightly(tree: Tree): Verdict {
    return this.refitted(this.simplified(tree));
  }

  /** Drops terms and snaps constants for as long as the data allows it. */
  trimmed(start: Verdict, steps = [withTermDropped, snapped]): Verdict {
    let verdict = start;
    for (let count = 0; count < MOST_STEPS && !this.isLate(); count++) {
      const next = steps.reduce<Verdict | undefined>(
        (found, step) => found ?? step(verdict, this),
        undefined,
      );
      if (!next) break;
      verdict = next;
    }
    return verdict;
  }

  /** Also tries simpler subtrees, and the formula multiplied out. */
  thoroughly(start: Verdict): Verdict {
    if (this.rules.keepsForm) return this.trimmed(start);
    const steps = [withTermDropped, snapped, withShortcut];
    const verdict = this.trimmed(start, steps);
    const { evaluator, criterion } = this.judge;
    if (this.isLate() || verdict.error > CLOSE_FIT * evaluator.baseline(criterion.loss)) return verdict;
    const terms = expanded(normalForm(verdict.tree, this.rules.positive), MOST_EXPANDED_TERMS) ?? [];
    if (terms.length === 0) return verdict;
    const freed = terms.map((term) =>
      written(
        [{ ...term, coefficient: { ...term.coefficient, fixed: false } }],
        verdict.tree.vocabulary,
        this.rules,
      ),
    );
    const other = this.settle(
      this.judge.refit(freed.reduce((sum, term) => apply(primitives.add, sum, term))).tree,
    );
    return other
      ? lowest([verdict, this.trimmed(other, steps)], ({ descriptionLength }) => descriptionLength)
      : verdict;
  }

  /** The formula cut down to the size limit, if that can be done. */
  withinSize(start: Verdict): Verdict | undefined {
    let verdict: Verdict | undefined = start;
    while (verdict && printedSize(verdict.tree) > this.rules.maxSize)
      verdict = this.isLate() ? undefined : cutDown(verdict, this);
    return verdict;
  }

  /** Rounds the free constants, and writes the fixed ones as fractions and with π. */
  presented(verdict: Verdict): Verdict {
    const short = [rounded(verdict)].find((next) => this.isLawful(next.tree)) ?? verdict;
    const { tree } = short;
    const spelled = written(normalForm(tree, this.rules.positive), tree.vocabulary, {
      ...this.rules,
      spell: spelling,
    });
    const keepsConstants = freeValues(spelled).every((value) => freeValues(tree).includes(value));
    if (
      !keepsConstants ||
      !this.allows(spelled) ||
      printedSize(spelled) > this.rules.maxSize ||
      !this.isLawful(spelled)
    )
      return short;
    const next = this.judge.assess(spelled);
    return next.nats <= short.nats + 1e-3 && printedSize(spelled) <= printedSize(tree) + 8 ? next : short;
  }
}

const freeValues = ({ nodes, values }: Tree): number[] => [
  ...values.filter((_, at) => isTunable(nodes[at])).map(Math.abs),
];
