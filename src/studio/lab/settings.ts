import type { FitOptions } from '../../algorithms/fit-options.js';
import { KNOWLEDGE_FLAGS, SERIES_FLAGS } from '../knowledge-flags.js';

/** Those that are unset have their defaults. */
export interface Settings {
  readonly target: string;
  /** Further targets. They are searched when this one's search has ended, and saved with it. */
  readonly also?: readonly string[];
  /** The class to tell from the others, if the target holds labels. */
  readonly positive?: string;
  readonly inputs?: readonly string[];
  readonly symbols?: readonly string[];
  readonly testFraction?: number;
  readonly seed?: number;
  readonly start?: string;
  /** What the user knows, as it would follow each flag of the command. */
  readonly typed?: Readonly<Record<string, string>>;
}

const FIELDS = { ...KNOWLEDGE_FLAGS, ...SERIES_FLAGS };

/** A template names its own inputs. */
const inputsFor = ({ inputs, typed }: Settings) => (typed?.template ? undefined : inputs);

export function optionsOf(settings: Settings): FitOptions & Pick<Settings, 'positive'> {
  const { typed = {}, also, ...rest } = settings;
  const known = Object.entries(typed).map(([name, text]) => [name, FIELDS[name][1](text)]);
  return {
    ...rest,
    inputs: inputsFor(settings),
    exclude: typed.template ? undefined : also,
    ...Object.fromEntries(known),
  };
}

/** As the flags of the command. */
export function flagsOf(settings: Settings): object {
  const { typed, also, target, ...rest } = settings;
  const inputs = inputsFor(settings)?.filter((name) => !also?.includes(name));
  return { target: also ? [target, ...also] : target, ...rest, inputs, ...typed };
}
