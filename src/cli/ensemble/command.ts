import { Command } from 'commander';
import { asNumber } from '../../validation/flags.js';
import { FILE_FLAGS, TABLE_HELP } from '../data-flags.js';
import { declareFlags } from '../declared-flags.js';

export const ensembleCommand = new Command('ensemble')
  .description('pick accurate formulas with unlike errors from saved models and their fronts')
  .argument('<file>', `${TABLE_HELP}, on which to compare them`)
  .argument('<models...>', 'models that `cistron fit --out` saved')
  .requiredOption('--out <file>', 'where to save the ensemble')
  .addHelpText('after', '\nExample:\n  cistron ensemble data.csv first.json second.json --out ensemble.json');

const withValues = declareFlags(ensembleCommand, {
  size: ['--size <n>', asNumber, 'the most members (default: 5)'],
  tolerance: ['--tolerance <share>', asNumber, "how far a member's RMSE may pass the least (default: 0.25)"],
  ...FILE_FLAGS,
});
ensembleCommand.action((file, models, { out }) =>
  withValues(async (options) => (await import('./run.js')).run(file, models, out, options)),
);
