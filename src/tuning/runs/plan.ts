import * as t from 'io-ts';
import { assertApart, type Split, splitDecoded, splitOptions } from '../../data/split.js';
import { frameOf, type Table } from '../../data/table.js';
import { CRITERIA } from '../../model/criteria.js';
import { runFields } from '../../streams/run-options.js';
import { keyOf, satisfying, text, trueOrFalse } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { generate, generatorName } from '../problems.js';

const { evaluations, generations, timeLimit } = runFields;
const { seed: _, ...rowFields } = splitOptions.props;

export const budgetCodec = t.partial({ evaluations, generations, timeLimit });

const problemCodec = t.intersection([
  t.type({
    name: text,
    table: satisfying<Table>('a table', (table) => typeof table === 'object' && table !== null),
  }),
  t.partial(rowFields),
]);

export const configurationCodec = t.intersection([
  t.type({
    /** A built-in algorithm, or a function that the `module` exports. */
    algorithm: text,
  }),
  t.partial({
    /** The algorithm's by default. */
    name: text,
    /** As a URL. */
    module: text,
    options: satisfying<Readonly<Record<string, unknown>>>('an object', t.UnknownRecord.is),
    /** It replaces the plan's. */
    budget: budgetCodec,
    /** Off by default, so that a run is judged by what its search found. */
    tidy: trueOrFalse,
    /** `best` by default, or `mdl` with `tidy`. */
    choose: keyOf(CRITERIA),
  }),
]);

export type Budget = t.TypeOf<typeof budgetCodec>;
export type Configuration = t.TypeOf<typeof configurationCodec>;
/** A generator's name, or a table with `fit`'s options for rows and columns. */
export type ProblemPlan = string | t.OutputOf<typeof problemCodec>;

export interface PlannedProblem {
  readonly name: string;
  /** One seed gives every configuration the same rows. */
  splitFor(seed: number): Split;
}

const DEFAULT_TEST_FRACTION = 0.25;

/** Names the place in the plan that an error comes from. */
export function located(subject: string, error: unknown): unknown {
  return error instanceof InputError
    ? new InputError(`In ${subject}: ${error.message}`, { cause: error })
    : error;
}

/** Configurations that follow each other with one seed share one copy of the rows. */
function latest(splitFor: (seed: number) => Split): (seed: number) => Split {
  let known: { seed: number; split: Split } | undefined;
  return (seed) => {
    if (known?.seed !== seed) known = { seed, split: splitFor(seed) };
    return known.split;
  };
}

export function plannedProblem(value: unknown, subject: string): PlannedProblem {
  if (typeof value === 'string') {
    const name = decode(generatorName, value, subject);
    function splitFor(seed: number): Split {
      const { train, test } = generate(name, seed);
      return splitDecoded(train, { testTable: test });
    }
    return { name, splitFor: latest(splitFor) };
  }
  const { name, table, ...rows } = decode(problemCodec, value, subject);
  const testFraction =
    rows.testFraction ?? ((rows.test ?? rows.testTable) ? undefined : DEFAULT_TEST_FRACTION);
  try {
    assertApart(rows);
    const frame = frameOf(table);
    const splitFor = (seed: number) => splitDecoded(frame, { ...rows, testFraction, seed });
    splitFor(0);
    return { name, splitFor: latest(splitFor) };
  } catch (error) {
    throw located(subject, error);
  }
}

/** The configuration with all that it leaves open filled in. */
export function resolved(given: Configuration, shared: Budget | undefined, subject: string) {
  const {
    algorithm,
    module,
    name = algorithm,
    options = {},
    tidy = false,
    choose = tidy ? 'mdl' : 'best',
  } = given;
  const budget = given.budget ?? shared ?? {};
  if (Object.keys(budget).length === 0)
    throw new InputError(
      `There is no "budget" for ${subject}. Give it "evaluations", "generations" or a "timeLimit".`,
    );
  return { name, algorithm, module, options, budget, tidy, choose };
}

export type Resolved = ReturnType<typeof resolved>;
