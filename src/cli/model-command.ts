import { Command } from 'commander';
import { asNumber } from './flags.js';

/** A command that applies a saved model to a table. */
export const modelCommand = (name: string): Command =>
  new Command(name)
    .argument('<model>', 'a model that `cistron fit --out` saved')
    .argument('<file>', 'a CSV file with a header line; columns match by name')
    .option('--pick <n>', 'use this member of the saved front, counted from 0', asNumber);
