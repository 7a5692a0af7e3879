import * as fc from 'fast-check';
import type { Individual, Population } from '../operators/individual.js';
import { errorToBeat } from '../operators/pareto/staircase.js';
import type { Reinserter } from '../operators/reinsertion/reinserter.js';
import type { Space } from '../operators/space.js';
import type { Acceptance } from '../operators/stages/accept.js';
import type { Selector } from '../operators/stages/select.js';
import type { Key } from '../random/mix.js';
import { Random } from '../random/random.js';
import { arbitraryPopulation } from './arbitrary-population.js';
import { contextFor } from './context.js';
import { type Law, lawOf } from './law.js';

/** These operators seldom look at genomes. */
const anyPopulation = (): fc.Arbitrary<Population> =>
  fc
    .integer({ min: 1, max: 3 })
    .chain((objectives) => arbitraryPopulation(fc.constant(null), { objectives }));

/** An operator that writes to its input must not spoil the counterexample, so it gets a copy. */
const copies = (members: readonly Individual[]): Individual[] =>
  members.map((member) => ({ ...member, fitness: [...member.fitness] }));

const ids = (members: readonly Individual[]): string => `[${members.map(({ id }) => id).join(', ')}]`;

const differ = (members: readonly Individual[], originals: readonly Individual[]): boolean =>
  members.length !== originals.length ||
  members.some(({ fitness, ...traits }, at) => {
    const original = originals[at];
    return (
      `${fitness}` !== `${original.fitness}` ||
      Object.entries(traits).some(([name, value]) => value !== original[name as keyof Individual])
    );
  });

export function selectorLaws(selector: Selector, populations = anyPopulation()): Law[] {
  function prepared({ members: originals, order }: Population) {
    const members = copies(originals);
    const pick = selector({ members, order });
    return { members, pick: (key: Key) => pick(new Random(key)) };
  }
  return [
    lawOf('picks a member', populations, (population, key) => {
      const { members, pick } = prepared(population);
      const picked = pick(key);
      return !members.includes(picked) && `it picked ${fc.stringify(picked)}`;
    }),
    // Each thread prepares for itself and fills other slots, so earlier picks must not matter.
    lawOf('gives one result for one seed', populations, (population, key) => {
      const used = prepared(population);
      used.pick(key + 1);
      const [first, again] = [prepared(population).pick(key), used.pick(key)];
      return first.id !== again.id && `it picked ${first.id} and then ${again.id}`;
    }),
    lawOf('leaves the population untouched', populations, (population, key) => {
      const { members, pick } = prepared(population);
      pick(key);
      return differ(members, population.members) && `it left ${fc.stringify(members)}`;
    }),
  ];
}

interface Reinsertion {
  readonly parents: readonly Individual[];
  readonly offspring: readonly Individual[];
  readonly size: number;
}

export function reinserterLaws(reinsert: Reinserter, populations = anyPopulation()): Law[] {
  const inputs = fc.tuple(populations, fc.nat(), fc.nat()).map(([{ members }, cut, room]): Reinsertion => {
    const parents = members.slice(0, 1 + (cut % members.length));
    // A population is mostly full, but it can be short, or too large after resuming with another size.
    const size = room % 2 === 0 ? parents.length : 1 + ((room >> 1) % (members.length + 1));
    return { parents, offspring: members.slice(parents.length), size };
  });

  function outcome(input: Reinsertion, key: Key) {
    const [parents, offspring] = [copies(input.parents), copies(input.offspring)];
    return { parents, offspring, survivors: reinsert(parents, offspring, input.size, new Random(key)) };
  }

  return [
    lawOf('keeps somebody, and no more than the size', inputs, (input, key) => {
      const { survivors } = outcome(input, key);
      return (survivors.length === 0 || survivors.length > input.size) && `it kept ${ids(survivors)}`;
    }),
    lawOf('keeps only parents and offspring, each once', inputs, (input, key) => {
      const { parents, offspring, survivors } = outcome(input, key);
      const unplaced = new Set([...parents, ...offspring]);
      return !survivors.every((survivor) => unplaced.delete(survivor)) && `it kept ${ids(survivors)}`;
    }),
    lawOf('gives one result for one seed', inputs, (input, key) => {
      const [first, , again] = [key, key + 1, key].map((each) => ids(outcome(input, each).survivors));
      return first !== again && `it kept ${first} and then ${again}`;
    }),
    lawOf('leaves parents and offspring untouched', inputs, (input, key) => {
      const { parents, offspring } = outcome(input, key);
      const changed = differ(parents, input.parents) || differ(offspring, input.offspring);
      return changed && `it left ${fc.stringify({ parents, offspring })}`;
    }),
    lawOf('has no use for children above its bound', inputs, (input, key) => {
      const bound = reinsert.bound?.(copies(input.parents), input.size) ?? Infinity;
      const offspring = input.offspring.filter(({ fitness, size }) => fitness[0] <= errorToBeat(bound, size));
      const [all, bounded] = [input, { ...input, offspring }].map((each) =>
        ids(outcome(each, key).survivors),
      );
      return (
        all !== bounded &&
        `it kept ${all}, but ${bounded} without the children above ${JSON.stringify(bound)}`
      );
    }),
  ];
}

const NO_GENOMES: Space<unknown> = { pack: () => [], unpack: () => [], hash: () => 0, size: () => 1 };

/** A population's last member plays the child, and its first two play the parents. */
export function acceptanceLaws(passes: Acceptance, populations = anyPopulation()): Law[] {
  function verdict({ members: originals, order }: Population, key: Key) {
    const members = copies(originals);
    const { genome, fitness, errors } = members[members.length - 1];
    const context = contextFor(NO_GENOMES, { population: { members, order } });
    const parents = members.slice(0, 2);
    const child = { stage: 'scored', context, key, parents, genome, operators: [], fitness, errors } as const;
    return { members, parents, passed: passes(child, new Random(key)) };
  }
  return [
    lawOf('answers true or false', populations, (population, key) => {
      const { passed } = verdict(population, key);
      return typeof passed !== 'boolean' && `it answered ${fc.stringify(passed)}`;
    }),
    lawOf('gives one result for one seed', populations, (population, key) => {
      const [first, , again] = [key, key + 1, key].map((each) => verdict(population, each).passed);
      return first !== again && `it answered ${first} and then ${again}`;
    }),
    lawOf('leaves the child and its parents untouched', populations, (population, key) => {
      const { members, parents } = verdict(population, key);
      const changed = differ(members, population.members) || differ(parents, population.members.slice(0, 2));
      return changed && `it left ${fc.stringify({ members, parents })}`;
    }),
  ];
}
