import * as t from 'io-ts';
import { splitOptions } from '../data/split.js';
import type { Tree } from '../encoding/tree.js';
import { CRITERIA } from '../model/criteria.js';
import { paramsField } from '../model/refit/guesses.js';
import { type Knowledge, knowledgeFields } from '../operators/knowledge/knowledge.js';
import { limitFields } from '../operators/tree-space.js';
import { islandCount, migrationFields } from '../streams/islands/islands.js';
import { clusterField, runFields, workerSource } from '../streams/run-options.js';
import { isState, type State } from '../streams/state.js';
import {
  callable,
  keyOf,
  names,
  numberThat,
  oneOf,
  satisfying,
  text,
  wholeNumber,
} from '../validation/codecs.js';
import type { DiscoveryStages } from './discovery.js';
import { type AlgorithmName, TAKEN } from './named-search.js';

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
  /** `discovery` by default, or `grammar` if there is one. For `gsgp`, call `fitSemantic`. */
  algorithm: oneOf([...(Object.keys(TAKEN) as AlgorithmName[]), 'gsgp']),
  ...knowledgeFields,
  /** A unit for each column, or `row` for those under the header. Those that are given replace the row's. */
  units: satisfying<Knowledge['units'] | 'row'>(
    `"row", or ${knowledgeFields.units.name}`,
    (units) => units === 'row' || knowledgeFields.units.is(units),
  ),
  /** A formula with named parameters to fit, and holes such as `f(x, y)` to search. */
  template: text,
  params: paramsField,
  /** The template's parameters that take one value for each level of the `group`. */
  perGroup: names,
  /** In BNF. */
  grammar: text,
  /** The functions allowed, by name. */
  symbols: names,
  /** A name such as `huber`, or a formula in `prediction` and `target`. */
  loss: text,
  /** A formula to search on from. */
  start: text,
  /** The largest size of the formula as printed. */
  maxSize: wholeNumber(1),
  /** The rule that picks one formula from the front. */
  choose: keyOf(CRITERIA),
  /** Also searches this many times with a part of the rows held out, to estimate the error on new ones. */
  folds: wholeNumber(2, 100),
  /** The `performance.now()` from which `timeLimit` and `seconds` count. By default, that of the start. */
  startedAt: numberThat('a reading of performance.now()', (value) => value >= 0),
  /** A snapshot's `state` to go on from, with the same table and settings. */
  from: satisfying<State<Tree>>('the `state` of a snapshot', isState),
  /** A module that imports `cistron/worker`, for a bundler that does not follow the package's own worker. */
  worker: workerSource,
  /** This many populations, which share the budget. */
  islands: islandCount,
  /** How the islands exchange members. */
  migration: t.partial(migrationFields),
  /** Other machines for the islands. */
  cluster: clusterField,
  /** Replacements for parts of the search. Functions cannot cross threads, so it then runs on this one. */
  stages,
});

/** Any of `timeLimit`, `evaluations` and `generations` replaces the default budget. */
export type FitOptions = t.OutputOf<typeof fitOptions>;
