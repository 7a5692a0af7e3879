// Trees

export { builtInWorker } from '#built-in-worker';
export { builtIn } from './algorithms/built-in.js';
export type { DiscoveryOptions, DiscoveryStages } from './algorithms/discovery.js';
// From a table to a formula
export { fit, fitStream } from './algorithms/fit.js';
export type { FitOptions } from './algorithms/fit-options.js';
export type { GpOptions } from './algorithms/gp.js';
export type { Progress } from './algorithms/progress.js';
export { type RegressOptions, regress } from './algorithms/regress.js';
export type { FitResult, ScoredFormula } from './algorithms/result.js';
export { parseCsv } from './data/csv.js';
export type { Column, Problem } from './data/problem.js';
export { type ProblemOptions, problem, type Split, type SplitOptions, split } from './data/split.js';
export type { Table } from './data/table.js';
export { apply, constant, variable } from './encoding/build.js';
export { defineFunction } from './encoding/define-function.js';
export { type Folder, fold } from './encoding/fold.js';
export { format, printedSize } from './encoding/format.js';
export { structuralHash } from './encoding/hash.js';
export { isLeaf, isTunable, type Node } from './encoding/node.js';
export { parse } from './encoding/parse.js';
export type { Primitive } from './encoding/primitive.js';
export { type PrimitiveName, primitives } from './encoding/primitives.js';
export {
  childrenAt,
  depthOf,
  isWithin,
  lengthAt,
  levelAt,
  positions,
  primitiveAt,
  roomAt,
  rootOf,
  splice,
  subtree,
} from './encoding/subtrees.js';
export { edited, type Limits, type Tree } from './encoding/tree.js';
export { type Vocabulary, vocabulary } from './encoding/vocabulary.js';
export {
  absoluteError,
  defineLoss,
  huber,
  type Loss,
  logistic,
  poisson,
  quantile,
  relativeError,
  squaredError,
} from './evaluation/losses.js';
export { type Line, leastSquaresLine, type Scores, scores } from './evaluation/metrics.js';
export { outputs } from './evaluation/outputs.js';
export { scalarOutputs } from './evaluation/scalar-outputs.js';
// Evaluation
export type { Precision } from './math/float.js';
export { Model } from './model/model.js';
export type { Score } from './model/score.js';
export { betterThanParents } from './operators/acceptance/better-than-parents.js';
// Stages
export {
  type Child,
  type Context,
  isNewcomer,
  type Parents,
  type Recipe,
  type Scored,
  type Slot,
} from './operators/candidate.js';
export { balanced } from './operators/creation/balanced.js';
export type { Creator, TreeCreator } from './operators/creation/creator.js';
export { subtreeCrossover } from './operators/crossover/subtree-crossover.js';
export {
  byFitness,
  type Fitness,
  type Individual,
  type Origin,
  type Population,
} from './operators/individual.js';
export { changeFunction } from './operators/mutation/change-function.js';
export { changeVariable } from './operators/mutation/change-variable.js';
export { discretePoint } from './operators/mutation/discrete-point.js';
export { neutralGrowth } from './operators/mutation/neutral-growth.js';
export { oneOf } from './operators/mutation/one-of.js';
export { onePoint } from './operators/mutation/one-point.js';
export { removeSubtree } from './operators/mutation/remove-subtree.js';
export { type ReplaceSubtreeOptions, replaceSubtree } from './operators/mutation/replace-subtree.js';
export { atRandomNode, type TreeMutation } from './operators/mutation/tree-mutation.js';
// Operators
export { named } from './operators/named.js';
export {
  type LevenbergMarquardtOptions,
  levenbergMarquardt,
} from './operators/objectives/levenberg-marquardt.js';
export { type PenaltyOptions, penalisedLoss } from './operators/objectives/penalised-loss.js';
export {
  type ErrorOptions,
  mae,
  meanLoss,
  mse,
  nmse,
  normalisedLoss,
  r2,
  rmse,
  type TreeError,
} from './operators/objectives/tree-errors.js';
export { displaceWorse } from './operators/reinsertion/displace-worse.js';
export { keepBest } from './operators/reinsertion/keep-best.js';
export type { Reinserter } from './operators/reinsertion/reinserter.js';
export { replaceWorst } from './operators/reinsertion/replace-worst.js';
export { tournament } from './operators/selection/tournament.js';
export type { Packed, Space } from './operators/space.js';
export { type Acceptance, accept } from './operators/stages/accept.js';
export { brood, polygenic } from './operators/stages/brood.js';
export { copies } from './operators/stages/copies.js';
export { type Crossover, crossover } from './operators/stages/crossover.js';
export { dropDuplicates } from './operators/stages/drop-duplicates.js';
export { type EvaluateOptions, evaluate, type Objective, type Tuner } from './operators/stages/evaluate.js';
export { type MutateOptions, type Mutation, mutate } from './operators/stages/mutate.js';
export { race } from './operators/stages/race.js';
export { type Selector, type Selectors, select } from './operators/stages/select.js';
export { subtreeOutputs } from './operators/subtree-outputs.js';
export { type TreeContext, type TreeOptions, type TreeSpace, trees } from './operators/tree-space.js';
export { Random } from './random/random.js';
// Runs
export type { Algorithm, OffspringSelection, StopRule } from './streams/algorithm.js';
export { evolve } from './streams/evolve.js';
export type { WorkerSource } from './streams/host/host.js';
export type { Measurements, Summary } from './streams/measurements.js';
export type { RunOptions } from './streams/run-options.js';
export type { Snapshot, State } from './streams/state.js';
export { stateCodec } from './streams/state-codec.js';
export { serve } from './streams/threads/serve.js';
export { firstOf, stagnation } from './streams/until.js';
export { InputError } from './validation/input-error.js';
