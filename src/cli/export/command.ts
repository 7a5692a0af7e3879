import { Command } from 'commander';
import { asNumber } from '../../validation/flags.js';

export const exportCommand = new Command('export')
  .description("write a saved model's formula in another language")
  .argument('<model>', 'a model that `cistron fit --out` saved')
  .requiredOption('--format <name>', 'js, python, c, sympy, latex, excel or sql')
  .option('--target <name>', 'the one to write, of several targets')
  .option('--pick <n>', 'use this member of the saved front, counted from 0', asNumber)
  .option('--class <label>', "for a classifier, write this class's probability in place of the label")
  .addHelpText('after', '\nExample:\n  cistron export model.json --format python > model.py')
  .action(async (path, options) => (await import('./run.js')).run(path, options));
