import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { byFitness, firstOfEachHash } from '../individual.js';
import { nsga2Survival } from '../reinsertion/nsga2-survival.js';
import type { Reinserter } from '../reinsertion/reinserter.js';
import type { Selector } from '../stages/select.js';

export interface Archive {
  /** Keeps the archive as the population's first members, and the latest offspring after it. */
  readonly reinsert: Reinserter;
  /** Restricts a selector to the archive. */
  within(selector: Selector): Selector;
  /** Restricts a selector to the other members. */
  outside(selector: Selector): Selector;
}

/** An archive of `size` distinct individuals, those nearest to the Pareto front of all that were ever made. */
export function archive(size: number): Archive {
  decode(wholeNumber(1), size, 'the size of an archive');
  const survival = nsga2Survival();
  const among =
    (from: number, to?: number) =>
    (selector: Selector): Selector =>
    (population) => {
      const members = population.members.slice(from, to);
      return selector(members.length > 0 ? { ...population, members } : population);
    };
  return {
    reinsert(parents, offspring, most, random) {
      const distinct = firstOfEachHash([...parents, ...offspring].sort(byFitness.compare));
      const kept = survival(distinct, [], size, random);
      const archived = new Set(kept);
      return [...kept, ...offspring.filter((child) => !archived.has(child))].slice(0, most);
    },
    within: among(0, size),
    outside: among(size),
  };
}
