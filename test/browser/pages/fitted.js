// biome-ignore-all lint/suspicious/noFocusedTests: `fit` is our function, not a focused `it`.
import { fit } from 'cistron';

export async function fitted(table, options) {
  const { formula, front, model, generations } = await fit(table, options);
  return {
    formula,
    generations,
    front: front.map(({ model }) => model.formula),
    prediction: model.predict(table[0]),
  };
}
