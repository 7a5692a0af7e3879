import { isLeft } from 'fp-ts/lib/Either.js';
import * as t from 'io-ts';
import { FieldError } from './field-error.js';
import { didYouMean, InputError, shown } from './input-error.js';

const isObjectCodec = (codec: unknown): codec is { props: t.Props } =>
  codec instanceof t.InterfaceType || codec instanceof t.PartialType;

function fieldsOf(codec: unknown): string[] {
  if (codec instanceof t.IntersectionType) return codec.types.flatMap(fieldsOf);
  return isObjectCodec(codec) ? Object.keys(codec.props) : [];
}

function refusal({ context, message }: t.ValidationError, subject: string): InputError {
  // Only an object's keys name a field: the others count the branches of a union or a list's items.
  const steps = context.filter((_, at) => at > 0 && isObjectCodec(context[at - 1].type));
  const { type, actual } = steps.at(-1) ?? context[0];
  const wanted = fieldsOf(type).length > 0 ? 'an object' : type.name;
  const complaint = message ?? `must be ${wanted}, not ${shown(actual)}.`;
  if (steps.length === 0)
    return new InputError(`${subject[0].toUpperCase()}${subject.slice(1)} ${complaint}`);
  return new FieldError(subject, steps.map(({ key }) => key).join('.'), complaint);
}

/**
 * The decoded value, or an `InputError` of one sentence. A codec's name says what a value must be,
 * and `subject` says what is being read.
 *
 * @example
 * decode(t.partial({ seed: wholeNumber(0) }), { seed: -1 }, 'the options');
 * // In the options, "seed" must be a whole number of at least 0, not -1.
 */
export function decode<A>(codec: t.Decoder<unknown, A>, value: unknown, subject: string): A {
  const decoded = codec.decode(value);
  if (isLeft(decoded)) throw refusal(decoded.left[0], subject);
  const known = fieldsOf(codec);
  const stray = known.length > 0 && Object.keys(value as object).find((field) => !known.includes(field));
  if (stray) throw new FieldError(subject, stray, `is unknown.${didYouMean(stray, known)}`);
  return decoded.right;
}
