import { asText } from '../../validation/flags.js';
import { DATA_FLAGS, PARAM_FLAG, TABLE_HELP } from '../data-flags.js';
import { searchCommand } from '../search-command.js';

export const refitCommand = searchCommand(
  'refit',
  {
    formula: ['--formula <text>', asText, 'the formula; names that are not columns are its parameters'],
    params: PARAM_FLAG,
    ...DATA_FLAGS,
  },
  async (invocation) => (await import('./run.js')).run(invocation),
)
  .description('fit the parameters of your own formula, or all its numbers if it has none')
  .argument('<file>', TABLE_HELP)
  .addHelpText(
    'after',
    '\nExample:\n  cistron refit decay.csv --formula "a * exp(-k * t)" --param k=0.3:0:1',
  );
