import { files } from '#files';
import { type AnyModel, loadModel } from '../model/load-model.js';
import { Model } from '../model/model.js';
import { InputError } from '../validation/input-error.js';

/** A saved model, or the member of its front that `pick` counts to from 0. */
export function readModel(path: string, pick?: number): AnyModel {
  const text = files.read(path);
  let model: AnyModel;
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
  return pick === undefined ? model : oneFormula(model, '--pick').pick(pick);
}

export function oneFormula(model: AnyModel, flag: string): Model {
  if (model instanceof Model) return model;
  throw new InputError(`${flag} does not apply to a classifier, an ensemble or a model from gsgp.`);
}
