import type { Problem } from '../../data/problem.js';
import { simplify } from '../../encoding/algebra/simplify.js';
import { fixedNode, isTunable, kindOf } from '../../encoding/node.js';
import { childrenAt, isExponent, positions, splice } from '../../encoding/subtrees.js';
import { edited, type Tree } from '../../encoding/tree.js';
import { Landscape } from '../../evaluation/parametric/landscape.js';
import { linearParameters, parameter, parametric } from '../../evaluation/parametric/parametric.js';
import { rangesOf } from '../../evaluation/ranges.js';
import type { Filled, TemplateSpace } from '../../operators/template/template-space.js';
import { admits } from '../../operators/tree-space.js';
import { Judge, type Verdict } from '../judge.js';

/** A filling with what the data says of it. */
export interface Weighed {
  readonly genome: Filled;
  readonly verdict: Verdict;
}

const STEPS = { trial: 25, last: 300 };
const MOST_CHANGES = 30;
/** A change that loses fewer nats than this loses nothing. */
const FREE = 0.02;
const DIGITS = [3, 4, 5, 6, 7, 8, 10, 12, 14];

const fixedAt = (tree: Tree, at: number, value: number): Tree =>
  edited(tree, (nodes, values) => {
    nodes[at] = fixedNode(nodes[at]);
    values[at] = value;
  });

/** A hole without a term, with an exponent in halves, or with a function replaced by its argument. */
const simplerThan = (tree: Tree): Tree[] => [
  ...positions(tree, isTunable).flatMap((at) => {
    return fixedAt(tree, at, isExponent(tree, at) ? Math.round(2 * tree.values[at]) / 2 : 0);
  }),
  ...Array.from(tree.nodes).flatMap((_, at) =>
    childrenAt(tree, at).map((child) => splice(tree, at, tree, child)),
  ),
];

/** A hole with one of its numbers made 1, in case a parameter can stand in for it. Other coefficients keep their ratio to it. */
function normalisedFrom(tree: Tree): Tree[] {
  const leaves = positions(tree, isTunable);
  const linear = linearParameters(
    parametric(
      tree,
      leaves.map(() => parameter('')),
      [...leaves.keys()],
    ),
  ).map((index) => leaves[index]);
  return leaves
    .toSorted((a, b) => kindOf(tree.nodes[a]) - kindOf(tree.nodes[b]))
    .map((at) => {
      const divided = edited(tree, (_, values) => {
        for (const other of linear.includes(at) ? linear : []) values[other] /= tree.values[at];
      });
      return fixedAt(divided, at, 1);
    });
}

/** Simplifies the holes of a template. It fixes no coefficient at a likely number, because that would bias the parameters. */
export class FillingTidier {
  readonly judge: Judge;

  constructor(
    readonly space: TemplateSpace,
    readonly problem: Problem,
    readonly isLate: () => boolean,
  ) {
    this.judge = new Judge(problem, space.loss);
  }

  weighed(genome: Filled): Weighed {
    return { genome, verdict: this.judge.assess(genome) };
  }

  #isLawful({ genome, verdict }: Weighed): boolean {
    return verdict.error < Infinity && (this.space.laws?.allows(genome) ?? true);
  }

  #refitted(genome: Filled, steps: number): Weighed {
    const { formula, values } = this.space.opened(genome);
    if (values.length === 0) return this.weighed(genome);
    const landscape = new Landscape(formula, this.problem, this.space.loss);
    return this.weighed(this.space.moved(genome, landscape.descend(landscape.startAt(values), steps).values));
  }

  /** Tuned to the end, unless that breaks a rule. */
  settled(genome: Filled): Weighed {
    const refitted = this.#refitted(genome, STEPS.last);
    return this.#isLawful(refitted) ? refitted : this.weighed(genome);
  }

  #changed(
    { genome }: Weighed,
    change: (tree: Tree) => Tree[],
    isBetter: (next: Verdict) => boolean,
  ): Weighed | undefined {
    for (const [hole, own] of this.space.holes.entries()) {
      const positive = rangesOf(own.problem).map(
        ([low]) => low > 0 && !own.vocabulary.variables.includes('u1'),
      );
      for (const tree of change(genome.holes[hole])) {
        if (this.isLate()) return undefined;
        const simple = simplify(tree, { functions: own.functions, positive });
        if (!admits({ ...own, limits: { maxLength: Infinity, maxDepth: Infinity } }, simple)) continue;
        const next = this.#refitted(
          this.space.fill(genome.holes.with(hole, simple), genome.point),
          STEPS.trial,
        );
        if (next.verdict.error < Infinity && isBetter(next.verdict) && this.#isLawful(next)) return next;
      }
    }
    return undefined;
  }

  tidied(start: Weighed): Weighed {
    const numbersIn = ({ tree }: Verdict) => tree.nodes.filter(isTunable).length;
    let best =
      this.#changed(
        start,
        (tree) => [tree],
        ({ nats }) => nats < start.verdict.nats + FREE,
      ) ?? start;
    for (let count = 0; count < MOST_CHANGES; count++) {
      const { verdict } = best;
      const { nats, descriptionLength } = verdict;
      const next =
        this.#changed(
          best,
          normalisedFrom,
          (other) => other.nats < nats + FREE && numbersIn(other) < numbersIn(verdict),
        ) ??
        this.#changed(
          best,
          simplerThan,
          (other) => other.nats < descriptionLength && other.descriptionLength < descriptionLength - 0.1,
        );
      if (!next) break;
      best = next;
    }
    return this.settled(best.genome);
  }

  /** With as few digits as lose nothing. */
  rounded(start: Weighed): Weighed {
    const { values } = this.space.opened(start.genome);
    const shortened = DIGITS.values().map((digits) =>
      this.weighed(
        this.space.moved(
          start.genome,
          values.map((value) => Number(value.toPrecision(digits))),
        ),
      ),
    );
    return (
      shortened.find(
        (next) => Math.abs(next.verdict.nats - start.verdict.nats) < FREE && this.#isLawful(next),
      ) ?? start
    );
  }
}
