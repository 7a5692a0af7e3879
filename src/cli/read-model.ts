import { files } from '#files';
import { Model } from '../model/model.js';
import { InputError } from '../validation/input-error.js';

/** A saved model, or the member of its front that `pick` counts to from 0. */
export function readModel(path: string, pick?: number): Model {
  const text = files.read(path);
  let model: Model;
  try {
    model = Model.fromJSON(JSON.parse(text));
  } catch (error) {
    if (error instanceof SyntaxError) {
      throw new InputError(
        `Cannot load ${path}. It is damaged or no model: it is not valid JSON (${error.message}).`,
      );
    }
    throw error instanceof InputError ? new InputError(`Cannot load ${path}. ${error.message}`) : error;
  }
  return pick === undefined ? model : model.pick(pick);
}
