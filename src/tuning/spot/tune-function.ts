import * as t from 'io-ts';
import { defer, map, type Observable, switchMap } from 'rxjs';
import { text } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { inSession, type SessionOptions, sessionOptions } from '../runs/session.js';
import { functionIn } from '../runs/trial.js';
import { explained, parametersField, type Response, type TuningStep, tune, tuningFields } from './tune.js';

const planCodec = t.intersection([
  t.type({ ...parametersField, module: text }),
  t.partial({ ...tuningFields, function: text }),
]);

export type FunctionPlan = t.TypeOf<typeof planCodec>;

const NO_DATA = {};

/** As `tune`, for a `function` that a `module` exports, so that it can run on other threads or machines. It is the default export unless named. */
export const tuneFunction = (
  plan: FunctionPlan,
  options: SessionOptions = {},
  onFailure?: (message: string) => void,
): Observable<TuningStep> =>
  defer(async () => {
    const { module, function: name = 'default', ...tuning } = decode(planCodec, plan, 'the plan');
    await functionIn(module, name);
    return inSession(decode(sessionOptions, options, 'the options'), (session, concurrency) => {
      let failure: string | undefined;
      const response: Response = (setting, seed) =>
        session.run({ kind: 'call', module, name, setting, seed }, NO_DATA).pipe(
          map((reply) => {
            if ('error' in reply) {
              failure ??= reply.error;
              onFailure?.(reply.error);
            }
            return 'result' in reply && typeof reply.result === 'number' ? reply.result : Number.NaN;
          }),
        );
      return tune(response, { ...tuning, concurrency }).pipe(explained(() => failure));
    });
  }).pipe(switchMap((steps) => steps));
