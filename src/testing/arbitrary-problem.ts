import * as fc from 'fast-check';
import type { Problem } from '../data/problem.js';

export interface ArbitraryProblemOptions {
  /** From 1 to 40 by default. */
  readonly rows?: fc.Arbitrary<number>;
  /** How many inputs there are; from 0 to 3 by default. They are named x1, x2 and so on. */
  readonly inputs?: fc.Arbitrary<number>;
  /** What each column's cells, which lie within ±10, are multiplied by; 1 by default. */
  readonly magnitudes?: fc.Arbitrary<number>;
}

const hundredths = (min: number, max: number) => fc.integer({ min, max }).map((count) => count / 100);

const cells = (rows: number, cell: fc.Arbitrary<number>) =>
  fc.array(cell, { minLength: rows, maxLength: rows }).map((values) => Float64Array.from(values));

/** Problems whose target is unrelated to their inputs. About half of them have weights. */
export function arbitraryProblem({
  rows = fc.integer({ min: 1, max: 40 }),
  inputs = fc.integer({ min: 0, max: 3 }),
  magnitudes = fc.constant(1),
}: ArbitraryProblemOptions = {}): fc.Arbitrary<Problem> {
  return fc.tuple(rows, inputs).chain(([rowCount, inputCount]) => {
    const column = (name: string) =>
      fc
        .tuple(magnitudes, cells(rowCount, hundredths(-1000, 1000)))
        .map(([magnitude, values]) => ({ name, values: values.map((value) => value * magnitude) }));
    return fc.record(
      {
        rows: fc.constant(rowCount),
        inputs: fc.tuple(...Array.from({ length: inputCount }, (_, at) => column(`x${at + 1}`))),
        target: column('y'),
        weights: fc.option(cells(rowCount, hundredths(10, 1000)), { nil: undefined, freq: 2 }),
      },
      { noNullPrototype: true },
    );
  });
}
