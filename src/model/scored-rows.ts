import * as t from 'io-ts';
import { type Frame, matching } from '../data/frame.js';
import { completeIn, counting } from '../data/gaps.js';
import { portionOf } from '../data/portion.js';
import type { Problem } from '../data/problem.js';
import { columnsOf, type Vocabulary, variablesOf } from '../encoding/vocabulary.js';
import { text } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { InputError } from '../validation/input-error.js';
import type { Evidence } from './evidence.js';

const scoreOptions = t.partial({ weights: text, sigma: text });

export type ScoreOptions = t.TypeOf<typeof scoreOptions>;

interface Reader {
  readonly target: string;
  readonly vocabulary: Vocabulary;
  /** The variables that the model reads. */
  readonly used: readonly string[];
  readonly evidence?: Pick<Evidence, 'weighing'>;
}

/** The rows that hold a model's target and all its inputs, weighed as in training if the table has that column. */
export function scoredRows(
  frame: Frame,
  { target, vocabulary, used, evidence }: Reader,
  options: ScoreOptions,
): Problem {
  const given = decode(scoreOptions, options, 'the options');
  if (given.weights !== undefined && given.sigma !== undefined)
    throw new InputError('Give weights or sigma, not both.');
  if (frame.rows === 0) throw new InputError(`There are no rows in ${frame.source}.`);
  const inputs = columnsOf(vocabulary, used);
  const { kind = 'weights', column } = evidence?.weighing ?? {};
  const inherits =
    (given.weights ?? given.sigma) === undefined &&
    column !== undefined &&
    matching(column, frame.names, inputs) !== undefined;
  const parts = { target, ...(inherits ? { [kind]: column } : given) };
  const taken = columnsOf(vocabulary, vocabulary.variables);
  for (const name of [target, ...inputs]) frame.nameOf(name, taken);
  const variables = variablesOf(vocabulary).filter(({ name }) => used.includes(name));
  const complete = completeIn(portionOf(frame, parts, variables, counting(frame.rows)));
  if (!complete) throw new InputError(`Each row of ${frame.source} lacks one of the formula's inputs.`);
  return complete;
}
