import { type Command, Option } from 'commander';
import { FieldError } from '../validation/field-error.js';
import { asRange, type Flags } from '../validation/flags.js';
import { InputError } from '../validation/input-error.js';

type Values = Record<string, unknown>;

/** A field such as `migration.interval` goes into an object. */
function valuesOf(command: Command, declared: ReadonlyMap<string, Option>): Values {
  const values: Values = {};
  for (const [field, option] of declared) {
    const value = command.getOptionValue(option.attributeName());
    const [outer, inner] = field.split('.');
    if (inner === undefined) values[field] = value;
    else if (value !== undefined) values[outer] = { ...(values[outer] as Values), [inner]: value };
  }
  return values;
}

/** Adds flags to a command. The function that it gives runs an action on their values, and names the flag in an error. */
export function declareFlags(
  command: Command,
  flags: Flags,
): (act: (values: Values) => Promise<void>) => Promise<void> {
  const declared = new Map<string, Option>();
  for (const [field, [usage, read, help]] of Object.entries(flags)) {
    // A list that is given twice grows. Any other flag takes its last value.
    const option = new Option(usage, help).argParser((text, earlier) => {
      const value = read(text);
      if (Array.isArray(earlier) && read !== asRange) return earlier.concat(value);
      return earlier?.constructor === Object && value?.constructor === Object
        ? { ...earlier, ...value }
        : value;
    });
    if (!option.required) option.parseArg = undefined;
    declared.set(field, option);
    command.addOption(option);
  }
  return async (act) => {
    try {
      await act(valuesOf(command, declared));
    } catch (error) {
      if (!(error instanceof FieldError && declared.has(error.field))) throw error;
      throw new InputError(`${declared.get(error.field)?.long} ${error.complaint}`);
    }
  };
}
