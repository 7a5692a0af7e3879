import { KNOWLEDGE_FLAGS } from '../../studio/knowledge-flags.js';
import { asNumber, asPairs, asSymbols, asText } from '../../validation/flags.js';
import { CHECKPOINT_FLAGS, CLUSTER_FLAGS, DATA_FLAGS, PARAM_FLAG, TABLE_HELP } from '../data-flags.js';
import { searchCommand } from '../search-command.js';

export const fitCommand = searchCommand(
  'fit',
  {
    ...DATA_FLAGS,
    target: [
      '--target <a,b>',
      asText,
      'the column to explain, or several for a formula each (default: the last)',
    ],
    algorithm: [
      '--algorithm <name>',
      asText,
      'discovery, gp, nsga2, osgp, tinygp, gmogp, pareto-gp, grammar, linear, gsgp, ffx or pge (default: discovery)',
    ],
    grammar: ['--grammar <file>', asText, 'a grammar in BNF that sets the formulas to search'],
    classify: ['--classify', asText, 'the target holds labels, and the formulas give their probabilities'],
    positive: ['--positive <label>', asText, 'with --classify, one class to tell from all the others'],
    classWeights: [
      '--class-weights <a=2,b=1>',
      asPairs(asNumber),
      'with --classify, how much each class counts, or "balanced"',
    ],
    symbols: [
      '--symbols <add,mul>',
      asSymbols,
      'the functions allowed (default: arithmetic, powers, sqrt, exp, log, sin, cos and tanh)',
    ],
    ...KNOWLEDGE_FLAGS,
    params: PARAM_FLAG,
    maxLength: ['--maxlength <n>', asNumber, 'the most nodes in a tree'],
    maxDepth: ['--maxdepth <n>', asNumber, 'the most levels in a tree'],
    maxSize: ['--maxsize <n>', asNumber, 'the most operators, variables and numbers in the printed formula'],
    start: ['--start <formula>', asText, 'a formula to search on from'],
    choose: [
      '--choose <rule>',
      asText,
      'mdl, bic, aic or best: what picks a formula from the front (default: mdl)',
    ],
    folds: ['--folds <k>', asNumber, 'cross-validate, with linear regression for comparison'],
    timeLimit: ['--timelimit <s>', asNumber, 'seconds for the whole command'],
    evaluations: ['--evaluations <n>', asNumber, 'a budget of passes over the training rows'],
    generations: ['--generations <n>', asNumber, 'a budget of generations'],
    threads: ['--threads <n>', asNumber, 'how many threads search (default: one for each core)'],
    islands: ['--islands <n>', asNumber, 'search in this many populations, which exchange their best'],
    'migration.topology': [
      '--topology <name>',
      asText,
      'who takes from whom: ring, complete or random (default: ring)',
    ],
    'migration.interval': [
      '--migration-interval <n>',
      asNumber,
      'generations between migrations (default: 10)',
    ],
    'migration.migrants': ['--migrants <n>', asNumber, 'how many each island sends (default: 2)'],
    ...CLUSTER_FLAGS,
    report: ['--report <file>', asText, 'where to write a page of charts that opens offline'],
    ...CHECKPOINT_FLAGS,
  },
  async (invocation) => {
    const { classify, algorithm } = invocation.options;
    if (classify) return (await import('./run-classes.js')).run(invocation);
    return (await (algorithm === 'gsgp' ? import('./run-semantic.js') : import('./run.js'))).run(invocation);
  },
)
  .description('find a short formula for one column of a table')
  .argument('<file>', TABLE_HELP)
  .addHelpText(
    'after',
    `
With no budget, the search ends after a fixed amount of work, or when it stops improving.

Example:
  cistron fit data.csv --target y --test-fraction 0.2 --timelimit 10`,
  );
