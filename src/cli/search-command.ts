import { Command } from 'commander';
import type { Flags } from '../validation/flags.js';
import { declareFlags } from './declared-flags.js';
import { interruption } from './interruption.js';

export interface Invocation {
  readonly operands: readonly string[];
  /** The flags' values under their options' names, not yet decoded. */
  readonly options: Readonly<Record<string, unknown>>;
  readonly json: boolean;
  readonly quiet: boolean;
  readonly signal: AbortSignal;
}

/** A command that searches. `run` should import its work only when it is called, which keeps `--help` quick. */
export function searchCommand(
  name: string,
  flags: Flags,
  run: (invocation: Invocation) => Promise<void>,
): Command {
  const command = new Command(name);
  const withValues = declareFlags(command, flags);
  return command
    .option('--json', 'print the result as one JSON document')
    .option('--quiet', 'show no progress')
    .action(() =>
      withValues(async (options) => {
        const { json = false, quiet = false } = command.opts();
        const signal = interruption();
        await run({ operands: command.args, options, json, quiet, signal }).catch((error) => {
          // Stopped while it was still reading, it has no result yet.
          if (!(signal.aborted && error.name === 'AbortError')) throw error;
        });
      }),
    );
}
