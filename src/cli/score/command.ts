import { modelCommand } from '../model-command.js';

export const scoreCommand = modelCommand('score', () => import('./run.js'))
  .description("print a saved model's scores on a table")
  .option('--weights <name>', 'a column of row weights (default: as in the fit)')
  .option('--sigma <name>', "a column with each row's standard error (default: as in the fit)")
  .option('--json', 'print the result as one JSON document')
  .addHelpText('after', '\nExample:\n  cistron score model.json test.csv');
