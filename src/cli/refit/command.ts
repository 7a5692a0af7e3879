import { DATA_FLAGS, TABLE_HELP } from '../data-flags.js';
import { asText } from '../flags.js';
import { searchCommand } from '../search-command.js';

export const refitCommand = searchCommand(
  'refit',
  {
    formula: ['--formula <text>', asText, 'the formula; names that are not columns are its parameters'],
    params: [
      '--param <k=start:min:max>',
      (text) => [text],
      "a parameter's start and bounds, any of which may be left empty; repeat it for others",
    ],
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
