import {
  asBoolean,
  asList,
  asNumber,
  asSeed,
  asSymbols,
  asText,
  type Flags,
} from '../../validation/flags.js';
import { CHECKPOINT_FLAGS, FILE_FLAGS } from '../data-flags.js';
import { searchCommand } from '../search-command.js';

const SELECTORS = 'tournament[:size], proportional or random (default: tournament:5)';

const FLAGS: Flags = {
  dataset: ['--dataset <file>', asText, 'a table with a header (required)'],
  target: ['--target <name>', asText, 'the column to explain (required)'],
  inputs: ['--inputs <a,b>', asList, 'the columns to use (default: all others)'],
  train: ['--train <a:b>', asText, 'training rows, from 0, b excluded (default: the first two thirds)'],
  test: ['--test <a:b>', asText, 'test rows (default: those before the training rows, or else after)'],
  shuffle: ['--shuffle [true|false]', asBoolean, 'shuffle all rows before the ranges apply'],
  standardize: ['--standardize [true|false]', asBoolean, 'search on inputs of mean 0 and deviation 1'],
  objective: ['--objective <name>', asText, 'r2, c2, nmse, mse, rmse or mae (default: r2)'],
  linearScaling: [
    '--linear-scaling [true|false]',
    asBoolean,
    'scale a tree before taking its error; the printed formula is always scaled (default: true)',
  ],
  epsilon: ['--epsilon <e>', asNumber, 'in nsgp, objectives this close are duplicates (default: 1e-6)'],
  populationSize: ['--population-size <n>', asNumber, 'individuals in the population (default: 1000)'],
  poolSize: ['--pool-size <n>', asNumber, 'children in a generation (default: 1000)'],
  seed: ['--seed <n>', asSeed, 'the seed (default: a random one)'],
  generations: ['--generations <n>', asNumber, 'generations after the first (default: 1000)'],
  evaluations: ['--evaluations <n>', asNumber, 'a budget of residual and Jacobian passes (default: 1000000)'],
  iterations: ['--iterations <n>', asNumber, 'Levenberg-Marquardt steps for each tree (default: 0)'],
  localSearchProbability: ['--local-search-probability <p>', asNumber, 'the chance of tuning (default: 1)'],
  lamarckianProbability: [
    '--lamarckian-probability <p>',
    asNumber,
    'the chance of keeping tuned constants (default: 1)',
  ],
  transpositionCache: [
    '--transposition-cache [true|false]',
    asBoolean,
    "a child with a member's structure takes its constants and fitness",
  ],
  maxLength: ['--maxlength <n>', asNumber, 'the most nodes in a tree (default: 50)'],
  maxDepth: ['--maxdepth <n>', asNumber, 'the most levels in a tree (default: 10)'],
  creator: [
    '--creator <name>',
    asText,
    'btc, ptc2 or grow, then [:bias:mindepth:maxdepth:maxlength] (default: btc)',
  ],
  crossoverProbability: ['--crossover-probability <p>', asNumber, 'the chance of crossover (default: 1)'],
  crossoverInternalProbability: [
    '--crossover-internal-probability <p>',
    asNumber,
    'the chance of cutting at a function (default: 0.9)',
  ],
  mutationProbability: ['--mutation-probability <p>', asNumber, 'the chance of mutation (default: 0.25)'],
  mutators: [
    '--mutators <a[:weight],b>',
    asList,
    'of onepoint, changevar, changefunc, replacesubtree, insertsubtree, removesubtree, discretepoint (the default), multipoint, removechild and shuffle',
  ],
  femaleSelector: ['--female-selector <name>', asText, SELECTORS],
  maleSelector: ['--male-selector <name>', asText, SELECTORS],
  offspringGenerator: [
    '--offspring-generator <name>',
    asText,
    'basic, os[:pressure[:factor]], brood[:size] or poly[:size] (default: basic)',
  ],
  selectionPressure: [
    '--selection-pressure <n>',
    asNumber,
    'the pressure that ends an os run (default: 100)',
  ],
  reinserter: ['--reinserter <name>', asText, 'keep-best or replace-worst (default: keep-best)'],
  elitism: ['--elitism <n>', asNumber, 'the best parents that always survive (default: 1 in gp, 0 in nsgp)'],
  enableSymbols: [
    '--enable-symbols <a,b>',
    asSymbols,
    'symbols beside add, sub, mul, div, constant and variable',
  ],
  disableSymbols: ['--disable-symbols <a,b>', asList, 'symbols to take away'],
  symbolic: ['--symbolic [true|false]', asBoolean, 'draw whole numbers from -5 to 5 for leaves'],
  showPrimitives: ['--show-primitives [true|false]', asBoolean, 'list the symbols, and search for nothing'],
  paretoFront: ['--pareto-front <file>', asText, 'write the front of error against length as JSON'],
  modelSelection: ['--model-selection <name>', asText, 'obj0, mdl, bic or aic (default: obj0)'],
  threads: ['--threads <n>', asNumber, 'how many threads search (default: one for each core)'],
  timeLimit: ['--timelimit <s>', asNumber, 'seconds for the search, counted after loading'],
  ...CHECKPOINT_FLAGS,
  ...FILE_FLAGS,
};

const operonCommand = (name: string, algorithm: 'gp' | 'nsga2', description: string) =>
  searchCommand(name, FLAGS, async (invocation) => (await import('./run.js')).run(algorithm, invocation))
    .description(`${description}, with the flags and output of operon_${name}`)
    .addHelpText(
      'after',
      `\nExample:\n  cistron ${name} --dataset data.csv --target y --enable-symbols exp,log --generations 100`,
    );

export const gpCommand = operonCommand('gp', 'gp', 'run standard genetic programming');
export const nsgpCommand = operonCommand('nsgp', 'nsga2', 'run NSGA-II on error and length');
