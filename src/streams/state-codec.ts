import * as t from 'io-ts';
import { isLeft } from '#either';
import type { Individual } from '../operators/individual.js';
import type { Packed, Space } from '../operators/space.js';
import { digest } from '../random/digest.js';
import { wholeNumber } from '../validation/codecs.js';
import { merged } from './islands/merged.js';
import { packIndividuals, unpackIndividuals } from './packed-individuals.js';
import { isState, type State } from './state.js';

const VERSION = 1;
const ARRAYS = { float64: Float64Array, int32: Int32Array, uint8: Uint8Array };
type ArrayName = keyof typeof ARRAYS;

/** JSON has no infinity, NaN or −0, so those are written as text. */
const anyNumber = new t.Type<number, number | string>(
  'a number',
  t.number.is,
  (value, context) =>
    typeof value === 'number' || ['Infinity', '-Infinity', 'NaN', '-0'].includes(value as string)
      ? t.success(Number(value))
      : t.failure(value, context),
  (value) => (Object.is(value, -0) ? '-0' : Number.isFinite(value) ? value : String(value)),
);

const array = t.type({ type: t.keyof(ARRAYS), items: t.array(anyNumber) });
const individuals = t.type({
  genomes: t.array(array),
  numbers: t.array(anyNumber),
  names: t.readonlyArray(t.string),
});
const savedState = t.type({
  version: t.literal(VERSION),
  checksum: t.number,
  generation: wholeNumber(-1),
  population: individuals,
  front: individuals,
  evaluations: anyNumber,
  slots: wholeNumber(0),
  selectionPressure: anyNumber,
  measurements: t.record(
    t.string,
    t.type({ count: anyNumber, sum: anyNumber, min: anyNumber, max: anyNumber }),
  ),
  precision: t.union([t.literal(32), t.literal(64)]),
  improvedAt: wholeNumber(0),
  improvedTo: anyNumber,
  epoch: t.type({ startedAt: wholeNumber(0), improvedAt: wholeNumber(0), improvedTo: anyNumber }),
  meanSize: anyNumber,
});

const nameOf = (items: Packed[number]) =>
  (Object.keys(ARRAYS) as ArrayName[]).find((name) => items instanceof ARRAYS[name]) as ArrayName;

function populationCodec<G>(space: Space<G>): t.Type<State<G>, t.OutputOf<typeof savedState>> {
  function save(members: readonly Individual<G>[]): t.TypeOf<typeof individuals> {
    const { genomes, numbers, names } = packIndividuals(members, space);
    return {
      genomes: genomes.map((items) => ({ type: nameOf(items), items: [...items] })),
      numbers: [...numbers],
      names,
    };
  }

  const load = ({ genomes, numbers, names }: t.TypeOf<typeof individuals>) =>
    unpackIndividuals(
      {
        genomes: genomes.map(({ type, items }) => new ARRAYS[type](items)),
        numbers: new Float64Array(numbers),
        names,
      },
      space,
    );

  return new t.Type(
    'a saved state',
    isState<G>,
    (value, context) => {
      const saved = savedState.validate(value, context);
      if (isLeft(saved)) return saved;
      const { checksum, ...content } = saved.right;
      if (checksum !== digest(content)) return t.failure(value, context, 'is damaged.');
      const { version: _, population, front, ...counts } = content;
      return t.success({ ...counts, population: load(population), front: load(front) });
    },
    ({ population, front, ...counts }: State<G>) => {
      const content = {
        version: VERSION,
        ...counts,
        population: save(population),
        front: save(front),
      } as const;
      return savedState.encode({ ...content, checksum: digest(content) });
    },
  );
}

/** Encodes a run's state as JSON values, and decodes it again for the same space. That of islands is a list. */
export function stateCodec<G>(space: Space<G>): t.Encoder<State<G>, object> & t.Decoder<unknown, State<G>> {
  const one = populationCodec(space);
  const several = t.readonlyArray(one);
  return new t.Type(
    one.name,
    one.is,
    (value, context) => {
      if (!Array.isArray(value) || value.length === 0) return one.validate(value, context);
      const islands = several.validate(value, context);
      return isLeft(islands) ? islands : t.success(merged(islands.right));
    },
    (state): object => (state.islands ? several.encode(state.islands) : one.encode(state)),
  );
}
