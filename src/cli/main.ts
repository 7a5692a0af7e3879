#!/usr/bin/env node
import { createRequire, enableCompileCache } from 'node:module';
import { Command, CommanderError } from 'commander';
import { WorkerError } from '../streams/threads/worker-error.js';
import { InputError } from '../validation/input-error.js';
import { allowClosedPipes } from './closed-pipe.js';
import { workerCommand } from './cluster/command.js';
import { ensembleCommand } from './ensemble/command.js';
import { exportCommand } from './export/command.js';
import { fitCommand } from './fit/command.js';
import { gpCommand, nsgpCommand } from './gp/command.js';
import { experimentCommand, tuneCommand } from './plans/command.js';
import { predictCommand } from './predict/command.js';
import { refitCommand } from './refit/command.js';
import { scoreCommand } from './score/command.js';
import { BAD_INPUT, OUR_FAULT } from './status.js';
import { studioCommand } from './studio/command.js';
import { print, printable, withoutPasswords } from './terminal.js';

// The commands load their work on demand, so all of it is cached.
enableCompileCache();

const { description, version } = createRequire(import.meta.url)('cistron/package.json');

const program = new Command('cistron')
  .description(description)
  .version(version)
  .exitOverride()
  .configureOutput({
    outputError: (text, write) => write(`${printable(withoutPasswords(text).trim().replace('\n', ' '))}\n`),
  })
  .addHelpText('after', '\nExample:\n  cistron fit data.csv --target y');
for (const command of [
  fitCommand,
  predictCommand,
  scoreCommand,
  refitCommand,
  ensembleCommand,
  exportCommand,
  studioCommand,
  experimentCommand,
  tuneCommand,
  workerCommand,
  gpCommand,
  nsgpCommand,
])
  program.addCommand(command.copyInheritedSettings(program));

allowClosedPipes();

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && BAD_INPUT;
  else {
    // Anything else is our fault, and Node ends with its stack and status 1.
    if (!(error instanceof InputError || error instanceof WorkerError)) throw error;
    print(process.stderr, [`error: ${withoutPasswords(error.message)}`]);
    process.exitCode = error instanceof InputError ? BAD_INPUT : OUR_FAULT;
  }
}
