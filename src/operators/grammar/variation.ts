import * as t from 'io-ts';
import type { Tree } from '../../encoding/tree.js';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { type Coded, firstAdmitted, genesBetween, splicedGenes } from '../coded/coded.js';
import type { Creator } from '../creation/creator.js';
import { named } from '../named.js';
import type { Crossover } from '../stages/crossover.js';
import type { Tuner } from '../stages/evaluate.js';
import type { Mutation } from '../stages/mutate.js';
import type { TreeSpace } from '../tree-space.js';
import type { GrammarSpace } from './derivations.js';

export interface DeriveOptions {
  /** The most rules to apply, beyond the fewest that finish the symbol. */
  readonly extraRules?: number;
}

const deriveOptions = t.partial({ extraRules: wholeNumber(0, 1000) });

/** Derives a sentence from the start, with up to 30 extra rules by default. */
export function randomDerivation(options: DeriveOptions = {}): Creator<Coded, GrammarSpace> {
  const { extraRules = 30 } = decode(deriveOptions, options, 'the options of `randomDerivation`');
  return named('randomDerivation', ({ space }, random) => {
    const { rules, limits } = space;
    const derived = (extra: number) => rules.derive(rules.start, rules.shortest(rules.start) + extra, random);
    const genome =
      firstAdmitted(space, (failures) => derived(random.between(0, extraRules >> failures))) ??
      firstAdmitted(space, () => derived(0));
    if (genome) return genome;
    throw new InputError(
      `Even the grammar's shortest sentences pass the limits of ${limits.maxLength} nodes and ${limits.maxDepth} levels. Raise them.`,
    );
  });
}

/** Replaces a subtree of the root parent's derivation with one of the donor's for the same symbol. */
export const derivationCrossover = (): Crossover<Coded, GrammarSpace> =>
  named('derivationCrossover', ([root, donor], { space }, random) => {
    const { rules } = space;
    const child = firstAdmitted(space, () => {
      const at = random.below(root.codes.length);
      const { head } = rules.all[root.codes[at]];
      const matches = [...donor.codes.keys()].filter((from) => rules.all[donor.codes[from]].head === head);
      if (matches.length === 0) return undefined;
      const from = random.pick(matches);
      return splicedGenes(
        root,
        at,
        rules.endOf(root, at),
        genesBetween(donor, from, rules.endOf(donor, from)),
      );
    });
    return child ?? root;
  });

/** Derives the symbol at a random place anew, with up to 10 extra rules by default. */
export function derivationMutation(options: DeriveOptions = {}): Mutation<Coded, GrammarSpace> {
  const { extraRules = 10 } = decode(deriveOptions, options, 'the options of `derivationMutation`');
  return named('derivationMutation', (genome, { space }, random) => {
    const { rules } = space;
    const child = firstAdmitted(space, () => {
      const at = random.below(genome.codes.length);
      const { head } = rules.all[genome.codes[at]];
      const budget = rules.shortest(head) + random.between(0, extraRules);
      return splicedGenes(genome, at, rules.endOf(genome, at), rules.derive(head, budget, random));
    });
    return child ?? genome;
  });
}

/** Moves one constant or weight by a normal share of itself. It finds thresholds, which have no slope to tune by. */
export const numberMutation = (): Mutation<Coded, GrammarSpace> =>
  named('numberMutation', (genome, { space }, random) => {
    const { codes, numbers } = genome;
    const places = [...codes.keys()].filter((at) => space.rules.all[codes[at]].draw);
    if (places.length === 0) return genome;
    const at = random.pick(places);
    const moved = numbers[at] * (1 + random.normal() * random.pick([1, 0.2, 0.04]));
    return (Number.isFinite(moved) && space.express({ codes, numbers: numbers.with(at, moved) })) || genome;
  });

/**
 * Tunes a derivation's formula with a tuner of trees, and writes the numbers back, so children inherit them.
 *
 * @example evaluate(nmse(), { tune: inDerivation(levenbergMarquardt()) })
 */
export const inDerivation =
  <O>(tune: Tuner<Tree, TreeSpace, O>): Tuner<Coded, GrammarSpace, O> =>
  (genome, objective, context, random, bound) => {
    const { genome: tuned, value } = tune(genome, objective, context, random, bound);
    return { genome: tuned === genome ? genome : context.space.absorb(genome, tuned), value };
  };
