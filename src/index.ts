export { builtInWorker } from '#built-in-worker';
export { builtIn } from './algorithms/built-in.js';
export {
  type ClassifyOptions,
  type ClassProgress,
  type ClassResult,
  classify,
  classifyStream,
} from './algorithms/classify.js';
export { type CrossValidation, crossValidate } from './algorithms/cross-validation.js';
export type { DiscoveryOptions, DiscoveryStages } from './algorithms/discovery.js';
// Public only so that the package's web worker can import it by the package's name.
export { serveBuiltIn } from './algorithms/finishing-elsewhere.js';
export { fit, fitStream } from './algorithms/fit.js';
export {
  type EachOptions,
  type EachProgress,
  type EachResult,
  fitEach,
  fitEachStream,
} from './algorithms/fit-each.js';
export type { FitOptions } from './algorithms/fit-options.js';
export {
  fitSemantic,
  fitSemanticStream,
  type SemanticOptions,
  type SemanticProgress,
  type SemanticResult,
} from './algorithms/fit-semantic.js';
export { informed } from './algorithms/informed.js';
export type { GpOptions } from './algorithms/operon/options.js';
export type { Progress } from './algorithms/progress.js';
export { type RefitOptions, type RefitResult, refit } from './algorithms/refit.js';
export { type RegressOptions, regress } from './algorithms/regress.js';
export type { FitResult, ScoredFormula } from './algorithms/result.js';
export { parseCsv } from './data/files/parse-csv.js';
export type { ReadOptions } from './data/files/read-options.js';
export { readTable } from './data/files/read-table.js';
export type { Frame } from './data/frame.js';
export type { Label } from './data/labels.js';
export type { Column, Problem } from './data/problem.js';
export { type ProblemOptions, problem, type Split, type SplitOptions, split } from './data/split.js';
export type { Table } from './data/table.js';
export { type SimplifyOptions, simplify } from './encoding/algebra/simplify.js';
export { asFunction } from './encoding/as-function.js';
export { apply, constant, variable } from './encoding/build.js';
export { defineFunction } from './encoding/define-function.js';
export { type Folder, fold } from './encoding/fold.js';
export { format, printedSize } from './encoding/format.js';
export { structuralHash, subtreeHashes } from './encoding/hash.js';
export type { Lineage } from './encoding/lineage.js';
export { isLeaf, isTunable, type Node } from './encoding/node.js';
export { parse } from './encoding/parse.js';
export type { ExportFormat, Primitive } from './encoding/primitive.js';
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
export type { MinimiseOptions, Minimum } from './evaluation/cma-es.js';
export { minimise } from './evaluation/cma-es.js';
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
export type { Precision } from './math/float.js';
export type { ClassScore } from './model/class-score.js';
export { Classifier } from './model/classifier.js';
export { Ensemble, type EnsembleOptions, ensemble } from './model/ensemble.js';
export type { Evidence } from './model/evidence.js';
export { exportFormula } from './model/export/export-formula.js';
export { type FittedModelOptions, fittedModel } from './model/fitted-model.js';
export type { Dependence, Importance } from './model/influence.js';
export { type AnyModel, loadModel } from './model/load-model.js';
export { Model } from './model/model.js';
export { ModelSet } from './model/model-set.js';
export type { SavedModel } from './model/saved-model.js';
export type { Score } from './model/score.js';
export { SemanticModel } from './model/semantic-model.js';
export type { ConstantEstimate, IntervalOptions, PredictionIntervals } from './model/uncertainty.js';
export {
  type BetterThanParentsOptions,
  betterThanParents,
} from './operators/acceptance/better-than-parents.js';
export {
  type Child,
  type Context,
  isNewcomer,
  type Parents,
  type Recipe,
  type Scored,
  type Slot,
} from './operators/candidate.js';
export type { Coded, CodedSpace, Genes } from './operators/coded/coded.js';
export { balanced } from './operators/creation/balanced.js';
export type { DepthOptions } from './operators/creation/by-depth.js';
export type { LengthOptions } from './operators/creation/by-length.js';
export type { Creator, TreeCreator } from './operators/creation/creator.js';
export {
  type Distribution,
  normalValues,
  uniformValues,
  wholeValues,
} from './operators/creation/distributions.js';
export { full } from './operators/creation/full.js';
export { grow } from './operators/creation/grow.js';
export { ptc2 } from './operators/creation/ptc2.js';
export { rampedHalfAndHalf } from './operators/creation/ramped-half-and-half.js';
export { seeded } from './operators/creation/seeded.js';
export type { ExchangeOptions, TreeCrossover } from './operators/crossover/exchange.js';
export { sizeFairCrossover } from './operators/crossover/size-fair-crossover.js';
export { subtreeCrossover } from './operators/crossover/subtree-crossover.js';
export { ffxPath } from './operators/enumeration/ffx-path.js';
export { grammarExpansions } from './operators/enumeration/grammar-expansions.js';
export { semanticError } from './operators/geometric/semantic-error.js';
export { type Semantic, type SemanticSpace, semantics } from './operators/geometric/semantics.js';
export {
  booleanCrossover,
  booleanMutation,
  geometricCrossover,
  geometricMutation,
  randomSemantic,
} from './operators/geometric/variation.js';
export { type DerivationOptions, derivations, type GrammarSpace } from './operators/grammar/derivations.js';
export { type TypedTreeOptions, typedTrees } from './operators/grammar/typed-trees.js';
export {
  derivationCrossover,
  derivationMutation,
  inDerivation,
  numberMutation,
  randomDerivation,
} from './operators/grammar/variation.js';
export {
  byFitness,
  type Fitness,
  type Individual,
  type Origin,
  type Population,
  type Rated,
} from './operators/individual.js';
export type { Knowledge } from './operators/knowledge/knowledge.js';
export { type ProgramOptions, type ProgramSpace, programs } from './operators/linear/programs.js';
export {
  deadCodeRemoval,
  macroMutation,
  microMutation,
  randomProgram,
  segmentCrossover,
} from './operators/linear/variation.js';
export { additiveGaussian } from './operators/mutation/additive-gaussian.js';
export { anyMutation } from './operators/mutation/any-mutation.js';
export { atRandomValue } from './operators/mutation/at-random-value.js';
export { changeFunction } from './operators/mutation/change-function.js';
export { changeVariable } from './operators/mutation/change-variable.js';
export { discretePoint } from './operators/mutation/discrete-point.js';
export { groupFit } from './operators/mutation/group-fit.js';
export { guidedGrowth } from './operators/mutation/guided-growth.js';
export { hoist } from './operators/mutation/hoist.js';
export { insertSubtree } from './operators/mutation/insert-subtree.js';
export { mixture } from './operators/mutation/mixture.js';
export { multiPoint } from './operators/mutation/multi-point.js';
export { multiplicativeGaussian } from './operators/mutation/multiplicative-gaussian.js';
export { neutralGrowth } from './operators/mutation/neutral-growth.js';
export type { NewSubtreeOptions } from './operators/mutation/new-subtrees.js';
export { oneOf } from './operators/mutation/one-of.js';
export { onePoint } from './operators/mutation/one-point.js';
export { plainFit } from './operators/mutation/plain-fit.js';
export { removeSubtree } from './operators/mutation/remove-subtree.js';
export { replaceSubtree } from './operators/mutation/replace-subtree.js';
export { roundPoint } from './operators/mutation/round-point.js';
export { shuffleSubtrees } from './operators/mutation/shuffle-subtrees.js';
export { simplification } from './operators/mutation/simplification.js';
export { sparseFit } from './operators/mutation/sparse-fit.js';
export { atRandomNode, type TreeMutation } from './operators/mutation/tree-mutation.js';
export { named } from './operators/named.js';
export { noData } from './operators/no-data.js';
export { cmaEs } from './operators/objectives/cma-es.js';
export { expressionalComplexity, orderOfNonlinearity } from './operators/objectives/complexity.js';
export {
  type LevenbergMarquardtOptions,
  levenbergMarquardt,
} from './operators/objectives/levenberg-marquardt.js';
export { type PenaltyOptions, penalisedLoss } from './operators/objectives/penalised-loss.js';
export { simplifiedSize } from './operators/objectives/simplified-size.js';
export { treeSize } from './operators/objectives/size.js';
export { transposing } from './operators/objectives/transposing.js';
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
export type { Order, OrderOptions } from './operators/order.js';
export { archive } from './operators/pareto/archive.js';
export { byRankAndCrowding } from './operators/pareto/by-rank-and-crowding.js';
export { bySemanticCrowding } from './operators/pareto/by-semantic-crowding.js';
export { crowdingDistances } from './operators/pareto/crowding-distances.js';
export { dominates } from './operators/pareto/dominates.js';
export type { Epsilon, EpsilonOptions } from './operators/pareto/epsilon.js';
export { nonDominatedFronts } from './operators/pareto/non-dominated-fronts.js';
export { paretoQueue } from './operators/pareto/priority-queue.js';
export { displaceWorse } from './operators/reinsertion/displace-worse.js';
export { generational } from './operators/reinsertion/generational.js';
export { type KeepBestOptions, keepBest } from './operators/reinsertion/keep-best.js';
export { keepFront } from './operators/reinsertion/keep-front.js';
export { nsga2Survival } from './operators/reinsertion/nsga2-survival.js';
export type { ElitismOptions, Reinserter } from './operators/reinsertion/reinserter.js';
export { replaceWorst } from './operators/reinsertion/replace-worst.js';
export { type SteadyStateOptions, steadyState } from './operators/reinsertion/steady-state.js';
export { crowdedTournament } from './operators/selection/crowded-tournament.js';
export { epsilonLexicase } from './operators/selection/epsilon-lexicase.js';
export { proportional } from './operators/selection/proportional.js';
export { type RankOptions, rank } from './operators/selection/rank.js';
export { tournament } from './operators/selection/tournament.js';
export { uniform } from './operators/selection/uniform.js';
export type { Kin, Packed, Space } from './operators/space.js';
export { type Acceptance, accept } from './operators/stages/accept.js';
export type { Expansion } from './operators/stages/branch-out.js';
export { branchOut } from './operators/stages/branch-out.js';
export { brood, polygenic } from './operators/stages/brood.js';
export { cascades } from './operators/stages/cascades.js';
export { copies } from './operators/stages/copies.js';
export { type Crossover, crossover } from './operators/stages/crossover.js';
export { dropDuplicates } from './operators/stages/drop-duplicates.js';
export { type EvaluateOptions, evaluate, type Objective, type Tuner } from './operators/stages/evaluate.js';
export { type AsyncFitness, evaluateAsync } from './operators/stages/evaluate-async.js';
export { type MutateOptions, type Mutation, mutate } from './operators/stages/mutate.js';
export { preferSafe } from './operators/stages/prefer-safe.js';
export { race } from './operators/stages/race.js';
export { type Selector, type Selectors, select } from './operators/stages/select.js';
export { withAge } from './operators/stages/with-age.js';
export { subtreeOutputs } from './operators/subtree-outputs.js';
export { type Filled, type TemplateSpace, templates } from './operators/template/template-space.js';
export {
  backfit,
  holeCrossover,
  inHole,
  jointTuning,
  randomFilling,
} from './operators/template/variation.js';
export { type TreeContext, type TreeOptions, type TreeSpace, trees } from './operators/tree-space.js';
export { inGroups } from './operators/units/in-groups.js';
export { Random } from './random/random.js';
export type { Algorithm, OffspringSelection, StopRule } from './streams/algorithm.js';
export { evolve } from './streams/evolve.js';
export type { WorkerSource } from './streams/host/host.js';
export { type IslandOptions, islands } from './streams/islands/islands.js';
export type { Measurements, Summary } from './streams/measurements.js';
export * from './streams/observers/index.js';
export type { RunOptions } from './streams/run-options.js';
export type { Snapshot, State } from './streams/state.js';
export { stateCodec } from './streams/state-codec.js';
export { serve } from './streams/threads/serve.js';
export { WorkerError } from './streams/threads/worker-error.js';
export { exactFit, firstOf, stagnation, stalled } from './streams/until.js';
export { InputError } from './validation/input-error.js';
