import * as t from 'io-ts';
import { isLeft } from '#either';
import { FieldError } from './field-error.js';
import { didYouMean, InputError, shown } from './input-error.js';

const isObjectCodec = (codec: unknown): codec is { props: t.Props } =>
  codec instanceof t.InterfaceType || codec instanceof t.PartialType;

function fieldsOf(codec: unknown): t.Props | undefined {
  if (codec instanceof t.IntersectionType) return Object.assign({}, ...codec.types.map(fieldsOf));
  return isObjectCodec(codec) ? codec.props : undefined;
}

function refuseUnknownFields(codec: unknown, value: unknown, subject: string, path = ''): void {
  const fields = fieldsOf(codec);
  if (!fields || value === undefined) return;
  for (const [name, inner] of Object.entries(value as object)) {
    if (!Object.hasOwn(fields, name)) {
      throw new FieldError(subject, path + name, `is unknown.${didYouMean(name, Object.keys(fields))}`);
    }
    refuseUnknownFields(fields[name], inner, subject, `${path}${name}.`);
  }
}

function refusal({ context, message }: t.ValidationError, subject: string): InputError {
  // Only an object's keys name a field: the others count the branches of a union or a list's items.
  const steps = context.filter((_, at) => at > 0 && isObjectCodec(context[at - 1].type));
  const { type, actual } = steps.at(-1) ?? context[0];
  const wanted = fieldsOf(type) ? 'an object' : type.name;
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
  refuseUnknownFields(codec, value, subject);
  return decoded.right;
}
