import * as fc from 'fast-check';
import { branch, type Key } from '../random/mix.js';

/** A rule that an operator keeps. Check it under any test runner with `await fc.assert(property)`. */
export interface Law {
  readonly law: string;
  readonly property: fc.Property<unknown[]>;
}

/** With one draw, a smaller input would often pass by luck, and shrinking would stop early. */
const DRAWS = 16;

/** `breach` says what is wrong, if anything is, for an input and the key of a random stream. */
export function lawOf<Input>(
  law: string,
  inputs: fc.Arbitrary<Input>,
  breach: (input: Input, key: Key) => string | false,
): Law {
  const property = fc.property(inputs, fc.noShrink(fc.nat()), (input, seed) => {
    for (let draw = 0; draw < DRAWS; draw++) {
      const key = branch(seed, draw);
      const found = breach(input, key);
      if (found) throw new Error(`The law "${law}" fails with new Random(${key}): ${found}`);
    }
  });
  return { law, property: property as fc.Property<unknown[]> };
}
