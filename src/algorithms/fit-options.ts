import * as t from 'io-ts';
import { splitOptions } from '../data/split.js';
import { limitFields } from '../operators/tree-space.js';
import { runFields } from '../streams/run-options.js';
import { callable, names, numberThat } from '../validation/codecs.js';
import type { DiscoveryStages } from './discovery.js';

type Stages = Required<DiscoveryStages>;

const stages = t.partial({
  create: callable<Stages['create']>(),
  select: callable<Stages['select']>(),
  crossover: callable<Stages['crossover']>(),
  mutate: callable<Stages['mutate']>(),
  screen: callable<Stages['screen']>(),
  evaluate: callable<Stages['evaluate']>(),
  reinsert: callable<Stages['reinsert']>(),
} satisfies Record<keyof Stages, unknown>);

export const fitOptions = t.partial({
  ...splitOptions.props,
  ...limitFields,
  ...runFields,
  /** The functions allowed, by name. */
  symbols: names,
  /** The `performance.now()` from which `timeLimit` and `seconds` count. By default, that of the start. */
  startedAt: numberThat('a reading of performance.now()', (value) => value >= 0),
  /** Replacements for parts of the search. Functions cannot cross threads, so it then runs on this one. */
  stages,
});

/** Any of `timeLimit`, `evaluations` and `generations` replaces the default budget. */
export type FitOptions = t.OutputOf<typeof fitOptions>;
