import * as t from 'io-ts';
import type { Space } from '../operators/space.js';
import { satisfying } from '../validation/codecs.js';
import { type PackedIndividuals, packIndividuals, unpackIndividuals } from './packed-individuals.js';
import { isState, type State } from './state.js';

/** One population's state as it crosses threads and machines. */
export interface PackedState extends Omit<State, 'population' | 'front' | 'islands'> {
  readonly population: PackedIndividuals;
  readonly front: PackedIndividuals;
}

export const packState = <G>(state: State<G>, space: Space<G>): PackedState => ({
  ...state,
  population: packIndividuals(state.population, space),
  front: packIndividuals(state.front, space),
});

export const unpackState = <G>(state: PackedState, space: Space<G>): State<G> => ({
  ...state,
  population: unpackIndividuals(state.population, space),
  front: unpackIndividuals(state.front, space),
});

const individuals = t.type({
  genomes: t.array(satisfying('a typed array', ArrayBuffer.isView)),
  numbers: satisfying('a Float64Array', (numbers) => numbers instanceof Float64Array),
  names: t.array(t.string),
});
const fields = t.type({
  generation: t.number,
  evaluations: t.number,
  population: individuals,
  front: individuals,
});

export const packedState = satisfying<PackedState>(
  'a packed state',
  (value) => isState(value) && fields.is(value),
);
