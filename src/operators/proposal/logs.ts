import type { Tree } from '../../encoding/tree.js';
import { combination, exponentials } from '../../evaluation/screening/vectors.js';
import type { Rows } from '../../evaluation/training-data.js';
import type { Library, Powers } from './library.js';

/** The positive inputs' logarithms on some rows, in which a product of powers is a sum. */
export class Logs {
  readonly inputs: readonly Tree[];
  /** Each has mean 0. */
  readonly centred: readonly Float64Array[];
  readonly #means: number[] = [];

  constructor({ screen, logarithms }: Library, rows: Rows) {
    this.inputs = logarithms.map(({ input }) => input);
    this.centred = logarithms.map(({ place, scale }) => {
      const values = combination([screen.read(place, rows)], [scale]);
      let mean = 0;
      for (let row = 0; row < values.length; row++) mean += values[row] / values.length;
      for (let row = 0; row < values.length; row++) values[row] -= mean;
      this.#means.push(mean);
      return values;
    });
  }

  /** The product of the inputs to these powers is `scale` times `values`, whose geometric mean is 1. */
  product(exponents: readonly number[]): { powers: Powers; values: Float64Array; scale: number } {
    const middle = exponents.reduce((sum, exponent, index) => sum + exponent * this.#means[index], 0);
    return {
      powers: new Map(
        this.inputs
          .map((input, index) => [input, exponents[index]] as const)
          .filter(([, exponent]) => exponent !== 0),
      ),
      values: exponentials(combination(this.centred, exponents)),
      scale: exponentials(Float64Array.of(middle))[0],
    };
  }
}
