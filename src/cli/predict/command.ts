import { asList, asNumber } from '../../validation/flags.js';
import { modelCommand } from '../model-command.js';

export const predictCommand = modelCommand('predict', () => import('./run.js'))
  .description("print a saved model's prediction for each row of a table, as CSV")
  .option('--keep <a,b>', 'columns to copy to the output', (text, earlier: string[] = []) =>
    earlier.concat(asList(text) as string[]),
  )
  .option('--interval', 'add the columns lower and upper, which bound a fresh measurement')
  .option('--level <p>', 'the share of fresh rows within the bounds (default: 0.95)', asNumber)
  .option(
    '--sigma <name>',
    "a column or one number: the rows' standard errors, if the fit had some",
    asNumber,
  )
  .option('--weights <name>', "a column or one number: the rows' weights, if the fit had some", asNumber)
  .option('--quiet', 'print no notes on the rows')
  .addHelpText(
    'after',
    '\nExample:\n  cistron predict model.json new.csv --keep id --interval > predictions.csv',
  );
