export {
  type ExperimentPlan,
  type ExperimentProgress,
  experiment,
} from './experiment.js';
export { type GeneratorName, generate } from './problems.js';
export type { Budget, Configuration, ProblemPlan } from './runs/plan.js';
export { type RunRecord, type RunRow, runFrom } from './runs/record.js';
export type { SessionOptions } from './runs/session.js';
export type { Parameter, Setting } from './spot/parameters.js';
export {
  observationsOf,
  type Response,
  type TuningOptions,
  type TuningRun,
  type TuningStep,
  tune,
} from './spot/tune.js';
export { type TuningPlan, tuneAlgorithm } from './spot/tune-algorithm.js';
export { type FunctionPlan, tuneFunction } from './spot/tune-function.js';
export { type Estimate, medianOf, shareOf } from './statistics/intervals.js';
export { kriging, krigingAt } from './statistics/kriging.js';
export { anova, linearModel, type Observations, stepwise } from './statistics/linear-model.js';
export { holm, rankSumTest, signedRankTest } from './statistics/rank-tests.js';
export { type Cell, runsTable, summarise } from './summary.js';
