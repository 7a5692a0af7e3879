import { identity, type MonoTypeOperatorFunction } from 'rxjs';
import { files } from '#files';
import type { Space } from '../operators/space.js';
import { DEFAULT_SEED } from '../random/random.js';
import { InputError } from '../validation/input-error.js';
import type { Algorithm } from './algorithm.js';
import { checkpointsOf } from './checkpoint.js';
import type { RunOptions } from './run-options.js';
import { saving } from './saving.js';
import type { Snapshot, State } from './state.js';
import { addressOf } from './threads/address.js';

function settingsOf<G, S, P>(algorithm: Algorithm<G, S, P>) {
  const { settings, populationSize, poolSize, newcomers, offspringSelection } = algorithm;
  if (settings) return settings;
  const { name, options } = addressOf(algorithm) ?? {};
  return { algorithm: name, options, populationSize, poolSize, newcomers, offspringSelection };
}

/** How far this same run got in the file that it is to save to. Anything else there must not be lost. */
function generationIn(path: string, decode: (text: string, source: string) => State): number {
  try {
    return files.holdsData(path) ? decode(files.read(path), path).generation : 0;
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(
      `${path} is no checkpoint of this run, and saving would destroy it. Delete it, or name another file.`,
      { cause },
    );
  }
}

/** The state that a run resumes from, and the operator that saves its checkpoints. It checks both files at once. */
export function persistence<G, S, P>(
  algorithm: Algorithm<G, S, P>,
  space: Space<G>,
  { problem, seed = DEFAULT_SEED, checkpointFile, checkpointInterval, resume, from }: RunOptions<G, P>,
): { resumed?: State<G>; saved: MonoTypeOperatorFunction<Snapshot<G>> } {
  if ((checkpointFile ?? resume) === undefined) return { saved: identity };
  if (from && resume !== undefined) throw new InputError('Give "from" or "resume", not both.');
  const { encode, decode } = checkpointsOf(space, {
    problem,
    settings: { ...settingsOf(algorithm), ...algorithm.islands, seed },
  });
  const resumed = resume === undefined ? undefined : decode(files.read(resume), resume);
  if (checkpointFile === undefined) return { resumed, saved: identity };
  const write = files.writer(checkpointFile);
  const reached = generationIn(checkpointFile, decode);
  const save = (state: State<G>) => {
    if (state.generation >= reached) write(encode(state));
  };
  return { resumed, saved: saving(save, checkpointInterval) };
}
