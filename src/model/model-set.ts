import * as t from 'io-ts';
import { frameOf, type Table } from '../data/table.js';
import { satisfying } from '../validation/codecs.js';
import { didYouMean, InputError } from '../validation/input-error.js';
import { Model } from './model.js';
import { type Format, formatFields, type LoadOptions, opened } from './saved-header.js';

export const SET_FORMAT: Format = { format: 'cistron-model-set', version: 1 };

const savedSet = t.type({
  ...formatFields,
  models: satisfying<unknown[]>('a list of models', (models) => Array.isArray(models) && models.length > 0),
});

/** One formula for each of several targets. */
export class ModelSet {
  constructor(readonly models: readonly Model[]) {}

  static fromJSON(value: unknown, options: LoadOptions = {}): ModelSet {
    return new ModelSet(
      opened(value, SET_FORMAT, savedSet).models.map((model) => Model.fromJSON(model, options)),
    );
  }

  toJSON(): t.TypeOf<typeof savedSet> {
    return { ...SET_FORMAT, models: this.models.map((model) => model.toJSON()) };
  }

  get targets(): string[] {
    return this.models.map(({ target }) => target);
  }

  of(target: string): Model {
    const { targets } = this;
    if (targets.includes(target)) return this.models[targets.indexOf(target)];
    throw new InputError(`The model has no target "${target}".${didYouMean(target, targets)}`);
  }

  /** A column for each target. */
  predict(table: Table): Record<string, Float64Array> {
    const frame = frameOf(table);
    return Object.fromEntries(this.models.map((model) => [model.target, model.predict(frame)]));
  }
}
