import { Command } from 'commander';
import { asNumber } from '../validation/flags.js';
import { FILE_FLAGS, TABLE_HELP } from './data-flags.js';
import { declareFlags } from './declared-flags.js';

/** A command that applies a saved model to a table. */
export function modelCommand<Options>(
  name: string,
  load: () => Promise<{ run(model: string, file: string, options: Options): Promise<void> }>,
): Command {
  const command = new Command(name)
    .argument('<model>', 'a model that `cistron fit --out` saved')
    .argument('<file>', `${TABLE_HELP}; columns match by name`)
    .option('--target <name>', 'use only this one of several targets')
    .option('--pick <n>', 'use this member of the saved front, counted from 0', asNumber);
  const withValues = declareFlags(command, FILE_FLAGS);
  return command.action((model, file, options) =>
    withValues(async () => (await load()).run(model, file, options)),
  );
}
