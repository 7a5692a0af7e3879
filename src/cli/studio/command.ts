import { Command } from 'commander';
import { asNumber } from '../../validation/flags.js';

export const studioCommand = new Command('studio')
  .description('serve a page that searches live in your browser')
  .option('--port <n>', 'the port on this machine (default: any free one)', asNumber)
  .addHelpText('after', '\nExample:\n  cistron studio --port 8080')
  .action(async (options) => (await import('./run.js')).run(options));
