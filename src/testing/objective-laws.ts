import * as fc from 'fast-check';
import type { Tree } from '../encoding/tree.js';
import type { Space } from '../operators/space.js';
import type { Objective } from '../operators/stages/evaluate.js';
import type { TreeSpace } from '../operators/tree-space.js';
import { contextFor } from './context.js';
import type { Domain, Sample } from './domain.js';
import { type Law, lawOf } from './law.js';
import { treeDomain } from './tree-domain.js';

/** Rounding may decide which side of a bound a value is on, if it is this near. */
const TIE = 1e-6;

/** The laws of an objective, on trees unless another domain is given. */
export function objectiveLaws(objective: Objective<Tree, TreeSpace>): Law[];
export function objectiveLaws<G, S extends Space<G>>(objective: Objective<G, S>, domain: Domain<G, S>): Law[];
export function objectiveLaws<G, S extends Space<G>>(
  objective: Objective<G, S>,
  { samples } = treeDomain() as unknown as Domain<G, S>,
): Law[] {
  const inputs = samples(2);
  const packed = (space: S, genome: G) => fc.stringify(space.pack([genome]));

  function scored({ space, genomes }: Sample<G, S>, at: number, bound = Infinity) {
    // An objective that writes to its input must not spoil the counterexample, so it gets a copy.
    const [genome] = space.unpack(space.pack([genomes[at]]));
    return { genome, value: objective(genome, contextFor(space), bound) };
  }

  return [
    lawOf('gives a number', inputs, (sample) => {
      const { value } = scored(sample, 0);
      return typeof value !== 'number' && `it gave ${fc.stringify(value)}`;
    }),
    lawOf('gives one value for one genome', inputs, (sample) => {
      const [first, , again] = [0, 1, 0].map((at) => scored(sample, at).value);
      return !Object.is(first, again) && `it gave ${first} and then ${again}`;
    }),
    lawOf('leaves the genome untouched', inputs, (sample) => {
      const { space, genomes } = sample;
      return packed(space, scored(sample, 0).genome) !== packed(space, genomes[0]) && 'it changed the first';
    }),
    lawOf('gives up only above the bound', inputs, (sample) => {
      const bound = scored(sample, 1).value;
      if (!Number.isFinite(bound)) return false;
      const [bounded, whole] = [bound, Infinity].map((each) => scored(sample, 0, each).value);
      const gaveUpRightly = bounded === Infinity && !(whole < bound - TIE * Math.abs(bound));
      return (
        !(Object.is(bounded, whole) || gaveUpRightly) &&
        `it gave ${bounded} for ${whole} under the bound ${bound}`
      );
    }),
  ];
}
