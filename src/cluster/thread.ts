import * as t from 'io-ts';
import { firstValueFrom } from 'rxjs';
import { memoised } from '../math/memoised.js';
import { habitat } from '../streams/islands/epoch.js';
import { packedState, packState, unpackState } from '../streams/packed-state.js';
import { type Performer, perform } from '../tuning/runs/perform.js';
import { call, taskFields, trial } from '../tuning/runs/tasks.js';
import { makerOf } from '../tuning/runs/trial.js';
import { positive, text, trueOrFalse, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';

const epochCodec = t.intersection([
  t.type({ ...taskFields, state: packedState, generations: wholeNumber(0) }),
  t.partial({ evaluations: positive, timeLimit: positive, countOperators: trueOrFalse }),
]);
const searchCodec = t.type({ name: text, options: t.unknown, problem: t.unknown });

async function prepare(data: object, module?: string) {
  const { name, options, problem } = decode(searchCodec, data, "the job's data");
  const algorithm = (await makerOf(name, module))(options as never);
  const space = algorithm.space(problem as never);
  return { live: habitat(algorithm, space, problem as never), space };
}

/** The epochs of one run share their kernels and caches. */
const preparedFor = memoised((_: object) => new Map<string | undefined, ReturnType<typeof prepare>>());

const epoch: Performer = async (task, data) => {
  const { kind: _, module, state: packed, ...limits } = decode(epochCodec, task, 'the job');
  const { live, space } = await preparedFor(data).getOrInsertComputed(module, () => prepare(data, module));
  const { state, stopReason } = await firstValueFrom(live({ ...limits, state: unpackState(packed, space) }));
  return { state: packState(state, space), stopReason };
};

perform({ epoch, trial, call });
