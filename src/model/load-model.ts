import { Model } from './model.js';
import type { LoadOptions } from './saved-header.js';
import { SEMANTIC_FORMAT, SemanticModel } from './semantic-model.js';

export type AnyModel = Model | SemanticModel;

/** Reads what the `toJSON` of any kind of model gave. */
export function loadModel(value: unknown, options: LoadOptions = {}): AnyModel {
  const { format } = Object(value);
  return (format === SEMANTIC_FORMAT.format ? SemanticModel : Model).fromJSON(value, options);
}
