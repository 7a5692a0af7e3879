import { abs, square, sub, type Term } from '../math/term.js';

/** What a wrong prediction costs on one row. */
export interface Loss {
  readonly cost: (prediction: Term, target: Term) => Term;
}

export const squaredError: Loss = { cost: (prediction, target) => square(sub(prediction, target)) };

export const absoluteError: Loss = { cost: (prediction, target) => abs(sub(prediction, target)) };

/** How trees are judged. */
export interface Criterion {
  readonly loss: Loss;
  /** Whether a tree's values first pass through the line that fits them best to the target. */
  readonly scaled: boolean;
}
