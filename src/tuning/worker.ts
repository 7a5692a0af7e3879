import { host } from '#host';
import type { Reply, Request } from './runs/pool.js';
import { runTrial } from './runs/trial.js';

const parent = host.parent<Reply, Request>();

parent?.listen((request) =>
  runTrial(request.trial).then(
    (outcome) => parent.send({ type: 'trial', outcome }),
    (error) => parent.send({ type: 'trial', outcome: { error: `${error?.message ?? error}` } }),
  ),
);
