import { asBoolean, asList, asNumber, asText } from '../flags.js';
import { searchCommand } from '../search-command.js';

export const gpCommand = searchCommand(
  'gp',
  {
    dataset: ['--dataset <file>', asText, 'a CSV file with a header line (required)'],
    target: ['--target <name>', asText, 'the column to explain (required)'],
    inputs: ['--inputs <a,b>', asList, 'the columns to use (default: all others)'],
    train: ['--train <a:b>', asText, 'training rows, from 0, b excluded (default: the first two thirds)'],
    test: ['--test <a:b>', asText, 'test rows (default: those before the training rows, or else after)'],
    objective: ['--objective <name>', asText, 'r2, nmse, mse, rmse or mae (default: r2)'],
    linearScaling: [
      '--linear-scaling [true|false]',
      asBoolean,
      'scale a tree before taking its error; the printed formula is always scaled (default: true)',
    ],
    populationSize: ['--population-size <n>', asNumber, 'individuals in the population (default: 1000)'],
    poolSize: ['--pool-size <n>', asNumber, 'children in a generation (default: 1000)'],
    seed: ['--seed <n>', asNumber, 'the seed (default: a random one)'],
    generations: ['--generations <n>', asNumber, 'generations after the first (default: 1000)'],
    evaluations: [
      '--evaluations <n>',
      asNumber,
      'a budget of residual and Jacobian passes (default: 1000000)',
    ],
    iterations: ['--iterations <n>', asNumber, 'Levenberg-Marquardt steps for each tree (default: 0)'],
    maxLength: ['--maxlength <n>', asNumber, 'the most nodes in a tree (default: 50)'],
    maxDepth: ['--maxdepth <n>', asNumber, 'the most levels in a tree (default: 10)'],
    crossoverProbability: ['--crossover-probability <p>', asNumber, 'the chance of crossover (default: 1)'],
    crossoverInternalProbability: [
      '--crossover-internal-probability <p>',
      asNumber,
      'the chance of cutting at a function (default: 0.9)',
    ],
    mutationProbability: ['--mutation-probability <p>', asNumber, 'the chance of mutation (default: 0.25)'],
    femaleTournament: ['--female-selector <name>', asText, 'tournament[:size] (default: tournament:5)'],
    maleTournament: ['--male-selector <name>', asText, 'tournament[:size] (default: tournament:5)'],
    reinserter: ['--reinserter <name>', asText, 'keep-best or replace-worst (default: keep-best)'],
    elitism: ['--elitism <n>', asNumber, 'how many of the best parents always survive (default: 1)'],
    enableSymbols: ['--enable-symbols <a,b>', asList, 'functions to allow beside add, sub, mul and div'],
    disableSymbols: ['--disable-symbols <a,b>', asList, 'functions to take away'],
    threads: ['--threads <n>', asNumber, 'how many threads search (default: one for each core)'],
    timeLimit: ['--timelimit <s>', asNumber, 'seconds for the search, counted after loading'],
  },
  () => import('./run.js'),
)
  .description("run standard genetic programming, with Operon's flags and output")
  .addHelpText(
    'after',
    `
Tuning is not counted apart: res_eval includes its Jacobians, and opt_time is nan.

Example:
  cistron gp --dataset data.csv --target y --enable-symbols exp,log --generations 100`,
  );
