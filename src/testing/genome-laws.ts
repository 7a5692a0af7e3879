import * as fc from 'fast-check';
import type { Context } from '../operators/candidate.js';
import type { Creator } from '../operators/creation/creator.js';
import type { Packed, Space } from '../operators/space.js';
import type { Crossover } from '../operators/stages/crossover.js';
import type { Mutation } from '../operators/stages/mutate.js';
import type { Key } from '../random/mix.js';
import { Random } from '../random/random.js';
import { contextFor } from './context.js';
import type { Domain, Sample } from './domain.js';
import { type Law, lawOf } from './law.js';

export interface GenomeLaws<G, S> {
  readonly creatorLaws: (create: Creator<G, S>) => Law[];
  readonly mutationLaws: (mutation: Mutation<G, S>) => Law[];
  readonly crossoverLaws: (crossover: Crossover<G, S>) => Law[];
  /** The laws of the domain's spaces themselves, on which threads and saved states rest. */
  readonly spaceLaws: () => Law[];
}

const arePackedAlike = (a: Packed, b: Packed): boolean =>
  a.length === b.length &&
  a.every(
    (items, part) =>
      items.length === b[part].length && items.every((item, at) => Object.is(item, b[part][at])),
  );

/**
 * The laws of operators on one kind of genome. Two genomes count as equal if they pack alike.
 *
 * @example const { mutationLaws } = lawsFor({ samples: (count) => bitStrings(count) });
 */
export function lawsFor<G, S extends Space<G>>({
  samples,
  invariants = {},
  show = fc.stringify,
}: Domain<G, S>): GenomeLaws<G, S> {
  const showAll = (genomes: readonly G[]) => genomes.map((genome) => show(genome)).join(' and ');
  // An operator that writes to its input must not spoil the counterexample, so it gets a copy.
  const copies = ({ space, genomes }: Sample<G, S>) => space.unpack(structuredClone(space.pack(genomes)));

  function operatorLaws(
    parentCount: number,
    operator: (parents: readonly G[], context: Context<S>, random: Random) => readonly G[],
  ): Law[] {
    const inputs = samples(parentCount);
    const childrenOf = (sample: Sample<G, S>, key: Key, parents = copies(sample)) =>
      operator(parents, contextFor(sample.space), new Random(key));

    const kept = Object.entries(invariants).map(([law, holds]) =>
      lawOf(law, inputs, (sample, key) => {
        const faulty = childrenOf(sample, key).filter((child) => !holds(child, sample.space));
        return faulty.length > 0 && `it returned ${showAll(faulty)}`;
      }),
    );
    const deterministic = lawOf('gives one result for one seed', inputs, (sample, key) => {
      const first = childrenOf(sample, key);
      const [packed, shown] = [sample.space.pack(first), showAll(first)];
      childrenOf(sample, key + 1);
      const again = childrenOf(sample, key);
      return (
        !arePackedAlike(packed, sample.space.pack(again)) && `it returned ${shown} and then ${showAll(again)}`
      );
    });
    const pure = lawOf('leaves its parents untouched', inputs, (sample, key) => {
      const { space, genomes } = sample;
      const parents = copies(sample);
      childrenOf(sample, key, parents);
      return !arePackedAlike(space.pack(genomes), space.pack(parents)) && `it left ${showAll(parents)}`;
    });
    return [...kept, deterministic, ...(parentCount > 0 ? [pure] : [])];
  }

  function spaceLaws(): Law[] {
    const inputs = fc.nat(4).chain(samples);
    const traits = (space: S, genomes: readonly G[]) =>
      fc.stringify(genomes.map((genome) => [show(genome), space.hash(genome), space.size(genome)]));
    return [
      lawOf('unpacks what it packed', inputs, (sample) => {
        const { space, genomes } = sample;
        const back = copies(sample);
        const same =
          traits(space, back) === traits(space, genomes) &&
          arePackedAlike(space.pack(back), space.pack(genomes));
        return !same && `it unpacked ${showAll(back)}`;
      }),
      lawOf('packs into new arrays', inputs, (sample) => {
        const { space } = sample;
        const genomes = copies(sample);
        const before = structuredClone(space.pack(genomes));
        for (const items of space.pack(genomes)) items.set(items.map((item) => (item === 0 ? 1 : 0)));
        return !arePackedAlike(before, space.pack(genomes)) && 'writing to the arrays changed the genomes';
      }),
      lawOf('hashes to whole numbers', inputs, ({ space, genomes }) => {
        const hashes = genomes.map((genome) => space.hash(genome));
        return !hashes.every(Number.isSafeInteger) && `it gave ${hashes.join(', ')}`;
      }),
    ];
  }

  return {
    creatorLaws: (create) => operatorLaws(0, (_, context, random) => [create(context, random)]),
    mutationLaws: (mutation) =>
      operatorLaws(1, ([genome], context, random) => [mutation(genome, context, random)]),
    crossoverLaws: (crossover) =>
      operatorLaws(2, ([root, donor], context, random) => [
        crossover([root, donor], context, random),
        ...(crossover.both?.([root, donor], context, random) ?? []),
      ]),
    spaceLaws,
  };
}
