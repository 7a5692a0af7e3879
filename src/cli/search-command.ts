import { Command, Option } from 'commander';
import { FieldError } from '../validation/field-error.js';
import { InputError } from '../validation/input-error.js';
import type { Flags } from './flags.js';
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
  const declared = new Map<string, Option>();
  for (const [field, [usage, read, help]] of Object.entries(flags)) {
    // A list that is given twice grows. Any other flag takes its last value.
    const option = new Option(usage, help).argParser((text, earlier) => {
      const value = read(text);
      return Array.isArray(earlier) ? earlier.concat(value) : value;
    });
    declared.set(field, option);
    command.addOption(option);
  }
  return command
    .option('--json', 'print the result as one JSON document')
    .option('--quiet', 'show no progress')
    .action(async () => {
      const { json = false, quiet = false, ...values } = command.opts();
      const options = Object.fromEntries(
        [...declared].map(([field, option]) => [field, values[option.attributeName()]]),
      );
      const invocation = { operands: command.args, options, json, quiet, signal: interruption() };
      try {
        await run(invocation);
      } catch (error) {
        if (!(error instanceof FieldError && declared.has(error.field))) throw error;
        throw new InputError(`${declared.get(error.field)?.long} ${error.complaint}`);
      }
    });
}
