import * as t from 'io-ts';
import { firstValueFrom } from 'rxjs';
import type { Split } from '../../data/split.js';
import { text, wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { measured, type Response } from '../spot/tune.js';
import type { Performer } from './perform.js';
import { configurationCodec, resolved } from './plan.js';
import { functionIn, runTrial } from './trial.js';

export const taskFields = { kind: text, module: t.union([text, t.undefined]), seed: wholeNumber(0) };

const trialCodec = t.type({ ...taskFields, configuration: configurationCodec });
const callCodec = t.type({ ...taskFields, module: text, name: text, setting: t.UnknownRecord });

export const trial: Performer = (task, split) => {
  const { configuration, module, seed } = decode(trialCodec, task, 'the job');
  return runTrial({
    split: split as Split,
    configuration: resolved({ ...configuration, module }, {}, 'the job'),
    seed,
  });
};

export const call: Performer = async (task) => {
  const { module, name, setting, seed } = decode(callCodec, task, 'the job');
  return firstValueFrom(measured(await functionIn<Response>(module, name), setting, seed));
};
