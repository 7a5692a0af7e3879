import { pipe } from 'rxjs';
import { functionsFrom } from '../encoding/define-function.js';
import type { Tree } from '../encoding/tree.js';
import { wholeValues } from '../operators/creation/distributions.js';
import { subtreeCrossover } from '../operators/crossover/subtree-crossover.js';
import type { Individual } from '../operators/individual.js';
import { levenbergMarquardt } from '../operators/objectives/levenberg-marquardt.js';
import { transposing } from '../operators/objectives/transposing.js';
import type { Order } from '../operators/order.js';
import { byRankAndCrowding } from '../operators/pareto/by-rank-and-crowding.js';
import { tournament } from '../operators/selection/tournament.js';
import { crossover } from '../operators/stages/crossover.js';
import { evaluate, type Objective } from '../operators/stages/evaluate.js';
import { mutate } from '../operators/stages/mutate.js';
import { select } from '../operators/stages/select.js';
import { type TreeSpace, trees } from '../operators/tree-space.js';
import type { Algorithm } from '../streams/algorithm.js';
import { decode } from '../validation/decode.js';
import { GP_DEFAULTS, type GpOptions, gpOptions, LEAVES } from './operon/options.js';
import {
  creatorsFrom,
  generatorFrom,
  mutationFrom,
  OBJECTIVES,
  REINSERTERS,
  selectorFrom,
} from './operon/parts.js';

/** The square root of the 32-bit epsilon, at which its tuning counts as converged. */
const OPERON_TOLERANCE = 3.5e-4;

type Settings = Required<GpOptions>;

function settled(options: GpOptions, defaults: Settings): Settings {
  const given = Object.entries(decode(gpOptions, options, 'the options')).filter(
    ([, value]) => value !== undefined,
  );
  return { ...defaults, ...Object.fromEntries(given) };
}

function operon(settings: Settings, others: readonly Objective<Tree, TreeSpace>[], order?: Order): Algorithm {
  const { symbols, maxLength, maxDepth, populationSize, poolSize, iterations, linearScaling } = settings;
  const functions = functionsFrom(symbols.filter((name) => !LEAVES.includes(name)));
  const [create, createSubtree] = creatorsFrom(
    settings.creator,
    functions.some(({ arity }) => arity === 1) ? 2 : 3,
  );
  const selector = (option: 'femaleSelector' | 'maleSelector') =>
    selectorFrom(option, settings[option], (size) => tournament(size, { order }));
  const tuner =
    iterations > 0
      ? levenbergMarquardt({
          iterations,
          tolerance: OPERON_TOLERANCE,
          probability: settings.localSearchProbability,
          lamarckian: settings.lamarckianProbability,
        })
      : undefined;
  return {
    space: trees({
      functions,
      maxLength,
      maxDepth,
      weights: 'absolute',
      frequencies: Object.fromEntries(LEAVES.map((leaf) => [leaf, Number(symbols.includes(leaf))])),
      constants: settings.symbolic ? wholeValues(-5, 5) : undefined,
    }),
    settings: { algorithm: order ? 'nsga2' : 'gp', ...settings },
    populationSize,
    poolSize,
    create,
    ...generatorFrom(
      settings.offspringGenerator,
      settings.selectionPressure,
      select<Tree, TreeSpace>({ root: selector('femaleSelector'), donor: selector('maleSelector') }),
      pipe(
        crossover(subtreeCrossover({ internalBias: settings.crossoverInternalProbability }), {
          probability: settings.crossoverProbability,
        }),
        mutate(mutationFrom(settings.mutators, createSubtree), { probability: settings.mutationProbability }),
        evaluate([OBJECTIVES[settings.objective]({ linearScaling }), ...others], {
          tune: settings.transpositionCache ? transposing(tuner) : tuner,
          // A bound would also cut tuning short, and so change the search.
          dropHopeless: !tuner,
        }),
      ),
    ),
    reinsert: REINSERTERS[settings.reinserter]({ elites: settings.elitism, order }),
  };
}

/** Standard genetic programming, with Operon's operators and defaults. */
export const gp = (options: GpOptions = {}): Algorithm => operon(settled(options, GP_DEFAULTS), []);

/** The same with length as a second objective, where the better is the one of lower rank, then the less crowded. */
export function nsga2(options: GpOptions = {}): Algorithm {
  const settings = settled(options, { ...GP_DEFAULTS, elitism: 0 });
  const { maxLength, epsilon } = settings;
  const order = (members: readonly Individual[]) => byRankAndCrowding(members, { epsilon });
  return operon(settings, [({ nodes }) => nodes.length / maxLength], order);
}
