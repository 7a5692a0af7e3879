import { CLASSIFIER_FORMAT, Classifier } from './classifier.js';
import { ENSEMBLE_FORMAT, Ensemble } from './ensemble.js';
import { Model } from './model.js';
import { ModelSet, SET_FORMAT } from './model-set.js';
import type { LoadOptions } from './saved-header.js';
import { SEMANTIC_FORMAT, SemanticModel } from './semantic-model.js';

export type AnyModel = Model | SemanticModel | Classifier | Ensemble;

/** Reads what the `toJSON` of any kind of model gave. */
export function loadModel(value: unknown, options: LoadOptions = {}): AnyModel | ModelSet {
  const { format } = Object(value);
  if (format === SET_FORMAT.format) return ModelSet.fromJSON(value, options);
  if (format === SEMANTIC_FORMAT.format) return SemanticModel.fromJSON(value, options);
  if (format === CLASSIFIER_FORMAT.format) return Classifier.fromJSON(value, options);
  return (format === ENSEMBLE_FORMAT.format ? Ensemble : Model).fromJSON(value, options);
}
