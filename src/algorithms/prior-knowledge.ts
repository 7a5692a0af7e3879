import type { Frame } from '../data/frame.js';
import { type Split, splitDecoded } from '../data/split.js';
import { rangeOf } from '../model/evidence.js';
import { guessesIn } from '../model/refit/guesses.js';
import { inputsFor, namesIn } from '../model/refit/names.js';
import { type Knowledge, knowledgeFields, nameIn } from '../operators/knowledge/knowledge.js';
import { FieldError } from '../validation/field-error.js';
import type { Settings } from './fit.js';

/** A row of units has nothing under a pure number. */
function unitsFor(frame: Frame, units: NonNullable<Settings['units']>): Record<string, string> {
  const row = frame.remarks.units ?? new Map();
  if (units === 'row' && row.size === 0)
    throw new FieldError(
      'the options',
      'units',
      `is "row", but ${frame.source} has no row of units under its header.`,
    );
  return Object.fromEntries([
    ...(row.size > 0 ? frame.names.map((name) => [name, row.get(name) ?? '1']) : []),
    ...Object.entries(units === 'row' ? {} : units).map(([name, unit]) => [frame.nameOf(name), unit]),
  ]);
}

/** The rows for `fit`, and its settings with what they say of the table filled in. A template reads only the columns that it names. */
export function withTable(frame: Frame, given: Settings): [Split, Settings] {
  const { template, params, perGroup, group, units } = given;
  const settings = { ...given, units: units && unitsFor(frame, units) };
  if (template === undefined) return [splitDecoded(frame, settings), settings];
  const guesses = guessesIn(params ?? {});
  if (/^[^`=]*=/.test(template))
    throw new FieldError('the options', 'template', 'must be only the right side of its equation.');
  const { columns } = namesIn(template, frame, [...guesses.keys()]);
  const inputs = inputsFor(frame, columns);
  if (Boolean(given.lags) === inputs.every((name, at) => name === columns[at]))
    throw new FieldError(
      'the options',
      'lags',
      'goes with a template if, and only if, that names a lag, as in `u[t-3]`.',
    );
  const stray = (['inputs', 'exclude'] as const).find((name) => given[name] !== undefined);
  if (stray)
    throw new FieldError('the options', stray, 'does not go with a template, which names its own inputs.');
  return [
    splitDecoded(frame, { ...settings, inputs }, { groupsAreInputs: perGroup !== undefined }),
    { ...settings, params: Object.fromEntries(guesses), group: group && frame.nameOf(group) },
  ];
}

/** The settings that hold a search to rules, if any do. Shapes hold over all training rows, though the search may see a sample. */
export function knowledgeIn(settings: Settings, { train, portions }: Split): Knowledge | undefined {
  const given = Object.entries(settings).filter(
    ([name, value]) => value !== undefined && Object.hasOwn(knowledgeFields, name),
  );
  if (given.length === 0) return undefined;
  const knowledge: Knowledge = Object.fromEntries(given);
  const { rising, falling, convex, concave, bounds, ranges } = knowledge;
  if (!portions || !(rising ?? falling ?? convex ?? concave ?? bounds ?? ranges)) return knowledge;
  const names = train.inputs.map(({ name }) => name);
  const all = portions.training.all.inputs.map(rangeOf).map(({ name, min, max }) => [name, [min, max]]);
  const stated = Object.entries(ranges ?? {}).map(([name, range]) => [
    nameIn('ranges', name, names, 'inputs'),
    range,
  ]);
  return {
    ...knowledge,
    ranges: Object.fromEntries([...all.filter(([name]) => !stated.some(([own]) => own === name)), ...stated]),
  };
}
