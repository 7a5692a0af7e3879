import { asList, asNumber, asSymbols, asText } from '../flags.js';
import { searchCommand } from '../search-command.js';

export const fitCommand = searchCommand(
  'fit',
  {
    target: ['--target <name>', asText, 'the column to explain (default: the last)'],
    inputs: ['--inputs <a,b>', asList, 'the columns to use (default: all others)'],
    exclude: ['--exclude <a,b>', asList, 'columns not to use'],
    train: ['--train <a:b>', asText, 'training rows, from 0, b excluded (default: all but the test rows)'],
    test: ['--test <a:b>', asText, 'test rows, which the search never sees'],
    testFile: ['--test-file <file>', asText, 'a CSV file of test rows'],
    testFraction: ['--test-fraction <f>', asNumber, 'the share of rows to draw for the test'],
    symbols: [
      '--symbols <add,mul>',
      asSymbols,
      'the functions allowed (default: arithmetic, powers, sqrt, exp, log, sin and cos)',
    ],
    maxLength: ['--maxlength <n>', asNumber, 'the most nodes in a tree'],
    maxDepth: ['--maxdepth <n>', asNumber, 'the most levels in a tree'],
    timeLimit: ['--timelimit <s>', asNumber, 'seconds for the whole command'],
    evaluations: ['--evaluations <n>', asNumber, 'a budget of passes over the training rows'],
    generations: ['--generations <n>', asNumber, 'a budget of generations'],
    seed: ['--seed <n>', asNumber, 'under a budget of work, one seed gives one result (default: 1)'],
    threads: ['--threads <n>', asNumber, 'how many threads search (default: one for each core)'],
  },
  async (invocation) => (await import('./run.js')).run(invocation),
)
  .description('find a short formula for one column of a table')
  .argument('<file>', 'a CSV file with a header line')
  .addHelpText(
    'after',
    `
With no budget, the search ends after a fixed amount of work, or when it stops improving.

Example:
  cistron fit data.csv --target y --test-fraction 0.2 --timelimit 10`,
  );
