import * as t from 'io-ts';
import { isLeft } from '#either';
import type { Space } from '../operators/space.js';
import { digest } from '../random/digest.js';
import { wholeNumber } from '../validation/codecs.js';
import { InputError, shown } from '../validation/input-error.js';
import type { State } from './state.js';
import { stateCodec } from './state-codec.js';

const FORMAT = 'cistron-checkpoint';
const VERSION = 1;

const checkpoint = t.type({
  format: t.literal(FORMAT),
  version: t.literal(VERSION),
  data: t.number,
  settings: t.intersection([t.type({ seed: wholeNumber(0) }), t.UnknownRecord]),
  state: t.unknown,
});

/** All that decides a run's course. Budgets and threads do not. */
export interface Identity {
  readonly problem: unknown;
  readonly settings: Readonly<Record<string, unknown>>;
}

const damaged = (source: string) =>
  new InputError(`Cannot resume from ${source}: it is damaged, or no checkpoint.`);

/** A checkpoint's parts, with its state still encoded. */
export function opened(text: string, source: string): t.TypeOf<typeof checkpoint> {
  let value: { format?: unknown; version?: unknown } | null;
  try {
    value = JSON.parse(text);
  } catch {
    throw damaged(source);
  }
  if (value?.format === FORMAT && wholeNumber(VERSION + 1).is(value.version))
    throw new InputError(
      `Cannot resume from ${source}: it has the newer format ${value.version}. Update cistron.`,
    );
  if (checkpoint.is(value)) return value;
  throw damaged(source);
}

/** Turns the states of one run into text and back. It refuses the text of any other. */
export function checkpointsOf<G>(space: Space<G>, { problem, settings }: Identity) {
  const codec = stateCodec(space);
  const data = digest(problem);
  return {
    encode: (state: State<G>): string =>
      `${JSON.stringify({ format: FORMAT, version: VERSION, data, settings, state: codec.encode(state) })}\n`,

    decode(text: string, source: string): State<G> {
      const saved = opened(text, source);
      const names = Object.keys({ ...settings, ...saved.settings });
      const changed = names.find(
        (name) => JSON.stringify(settings[name]) !== JSON.stringify(saved.settings[name]),
      );
      if (changed !== undefined) {
        const [then, now] = [saved.settings, settings].map((each) =>
          each[changed] === undefined ? 'unset' : shown(each[changed]),
        );
        throw new InputError(
          `Cannot resume from ${source}: its setting "${changed}" was ${then}, and is now ${now}.`,
        );
      }
      if (saved.data !== data)
        throw new InputError(
          `Cannot resume from ${source}: it was made for other data, or for other rows or columns of it.`,
        );
      const state = codec.decode(saved.state);
      if (isLeft(state)) throw damaged(source);
      return state.right;
    },
  };
}
