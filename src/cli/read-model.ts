import { files } from '#files';
import { type AnyModel, loadModel } from '../model/load-model.js';
import { Model } from '../model/model.js';
import { ModelSet } from '../model/model-set.js';
import { InputError } from '../validation/input-error.js';

export interface Which {
  /** One of several. */
  readonly target?: string;
  /** A member of the front, from 0. */
  readonly pick?: number;
}

/** The models in a file: one for each target. */
export function readModels(path: string, { target, pick }: Which = {}): AnyModel[] {
  const text = files.read(path);
  let model: AnyModel | ModelSet;
  try {
    model = loadModel(JSON.parse(text));
  } catch (error) {
    if (error instanceof SyntaxError) {
      throw new InputError(
        `Cannot load ${path}. It is damaged or no model: it is not valid JSON (${error.message}).`,
      );
    }
    throw error instanceof InputError ? new InputError(`Cannot load ${path}. ${error.message}`) : error;
  }
  if (target !== undefined && !(model instanceof ModelSet) && target !== model.target)
    throw new InputError(`The only target of ${path} is "${model.target}".`);
  const models =
    model instanceof ModelSet ? (target === undefined ? [...model.models] : [model.of(target)]) : [model];
  return pick === undefined ? models : [oneFormula(onlyOne(models), '--pick').pick(pick)];
}

export function onlyOne(models: readonly AnyModel[]): AnyModel {
  if (models.length === 1) return models[0];
  throw new InputError(
    `The model has the targets ${models.map(({ target }) => `"${target}"`).join(' and ')}. Choose one with --target.`,
  );
}

export function oneFormula(model: AnyModel, flag: string): Model {
  if (model instanceof Model) return model;
  throw new InputError(`${flag} does not apply to a classifier, an ensemble or a model from gsgp.`);
}
