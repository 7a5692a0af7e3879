import type { Problem } from '../data/problem.js';
import type { Split } from '../data/split.js';
import { simplify } from '../encoding/algebra/simplify.js';
import { constant } from '../encoding/build.js';
import { printedSize } from '../encoding/format.js';
import type { Tree } from '../encoding/tree.js';
import { squaredError } from '../evaluation/losses.js';
import { lowest } from '../math/lowest.js';
import { memoised } from '../math/memoised.js';
import { type Choice, tidyAndChoose } from '../model/choice.js';
import { CRITERIA, type CriterionName } from '../model/criteria.js';
import { type Fitted, fitted, paretoFront } from '../model/front.js';
import { Judge } from '../model/judge.js';
import { rowsFor } from '../model/rows.js';
import { proportionalTree, scaledTree } from '../model/scaling.js';
import { inputsOf } from '../model/score.js';
import type { TreeSpace } from '../operators/tree-space.js';
import { InputError } from '../validation/input-error.js';

export interface FinishingOptions {
  /** Simplifies, refits, prunes and rounds the formulas, and prefers those without poles. On by default. `simplify` does only the first, and `numbers` all but reshaping. */
  readonly tidy?: boolean | 'simplify' | 'numbers';
  /** With `tidy`, lets shrunk linear terms of any input join the formula if they predict better. Off by default. */
  readonly shrink?: boolean;
  /** Takes each formula for log-odds, and reports the probability that it gives. */
  readonly probability?: boolean;
  /** The rule that picks one formula from the front; `mdl`, the description length, by default. */
  readonly choose?: CriterionName;
  /** The largest size of a formula as printed. */
  readonly maxSize?: number;
  /** With `tidy`, a formula that the result is at least as accurate as, once it is tuned. */
  readonly start?: Tree;
}

export const refits = (tidy: FinishingOptions['tidy']): boolean => tidy === true || tidy === 'numbers';

export interface Finishing extends FinishingOptions {
  readonly split: Split;
  /** The rows that the search sees, in their own units. */
  readonly sample: Problem;
  readonly space: TreeSpace;
  /** From a genome to a tree over the user's columns. */
  restore(genome: Tree): Tree;
}

/** Turns the genomes of a front, which come smallest first, into formulas. */
export interface Finisher {
  /** Quickly, the one to show while the search goes on. It is the same object until there is a better one. */
  leader(genomes: readonly Tree[]): Fitted;
  /** Quickly, the whole front as it stands. */
  drafts(genomes: readonly Tree[]): Fitted[];
  finish(genomes: readonly Tree[], isLate: () => boolean): Choice;
}

/** `broken` names what the fittest formula breaks, if that is known. */
export const noLawfulFormula = (broken: readonly string[] = []): InputError =>
  new InputError(
    `No formula was found that keeps to all that you stated${broken.length > 0 ? `: the best fit breaks the ${broken.join(' and ')}` : ''}. ` +
      'Check that against the data, search for longer, or bound the parameters of a template.',
  );

export function finisher({
  split,
  sample,
  space,
  restore,
  tidy = true,
  shrink = false,
  choose = 'mdl',
  maxSize = Infinity,
  start,
}: Finishing): Finisher {
  const { loss, functions, limits, vocabulary, laws } = space;
  if (start && printedSize(start) > maxSize) {
    throw new InputError(
      `The formula to start from has size ${printedSize(start)}, and the limit is ${maxSize}.`,
    );
  }
  const trainFor = (tree: Tree) => rowsFor(split, tree)?.train;
  let judge: Judge | undefined;
  const assessed = (tree: Tree) => {
    judge ??= new Judge(sample, loss);
    return judge.assess(tree);
  };
  const zero = constant(vocabulary, 0);
  // A genome can be finite in 32 bits and not in 64, or only on the sample.
  const scaled = memoised((genome: Tree) => {
    const whole = scaledTree(restore(genome), sample, loss);
    if (!whole || !laws || genome === zero) return whole ?? null;
    const tree =
      laws.units?.isConsistent(whole) === false ? proportionalTree(restore(genome), sample) : whole;
    return laws.allows(tree) ? tree : null;
  });
  const draft = memoised((genome: Tree) => {
    const tree = scaled(genome);
    const error = tree && loss !== squaredError ? assessed(tree).error : undefined;
    const short = tree && tidy ? simplify(tree, { functions }) : tree;
    const simple = short && laws?.allows(short) === false ? tree : short;
    const rows = simple && trainFor(simple);
    return (simple && rows && fitted(simple, rows, genome.nodes.length, error)) ?? null;
  });
  const draftsOf = (genomes: readonly Tree[]) =>
    [zero, ...genomes]
      .flatMap((genome) => draft(genome) ?? [])
      .filter(({ model }, at) => at > 0 || (laws?.allows(model.tree) ?? true))
      .filter(({ model }) => refits(tidy) || model.size <= maxSize);
  const merit = memoised(({ model }: Fitted) => CRITERIA[choose](assessed(model.tree)));

  function leader(genomes: readonly Tree[]): Fitted {
    const rivals = !refits(tidy) && choose !== 'best' ? draftsOf(genomes) : [];
    if (rivals.length > 0) return lowest(rivals, merit);
    return draft(genomes.findLast((genome) => draft(genome)) ?? zero) as Fitted;
  }

  const drafts = (genomes: readonly Tree[]) => paretoFront(draftsOf(genomes), leader(genomes));

  function choice(genomes: readonly Tree[], isLate: () => boolean): Choice | undefined {
    const isFallback = genomes.length > 0 && !genomes.some((genome) => scaled(genome));
    if (!refits(tidy) || genomes.length === 0 || isFallback)
      return { chosen: leader(genomes), front: drafts(genomes), isFallback };
    const trees = [zero, ...genomes]
      .flatMap((genome) => scaled(genome) ?? [])
      .filter((tree) => laws?.allows(tree) ?? true);
    const { maxLength } = limits;
    return tidyAndChoose(trees, {
      train: trainFor(zero) as Problem,
      trainFor,
      sample,
      loss,
      criterion: choose,
      functions,
      maxLength,
      maxSize,
      start,
      shrink,
      laws,
      keepsForm: tidy === 'numbers',
      isLate,
    });
  }

  function finish(genomes: readonly Tree[], isLate: () => boolean): Choice {
    const found = choice(genomes, isLate);
    if (!found || laws?.allows(found.chosen.model.tree) === false)
      throw noLawfulFormula(laws?.brokenBy(leader(genomes).model.tree));
    const isCornered = laws && found.front.every(({ model }) => inputsOf(model.tree).length === 0);
    return { ...found, isCornered, isFallback: found.isFallback && !laws };
  }

  return { leader, drafts, finish };
}
