import { fold } from './fold.js';
import { portable } from './portable.js';
import type { Tree } from './tree.js';

type Compiled = (inputs: ArrayLike<number>) => number;

/** A tree as a function of one row, in the order of its variables. It gives the same bits in every engine. */
export const asFunction = (tree: Tree): Compiled =>
  fold<Compiled>(tree, {
    constant: (value) => () => value,
    variable: (index, weight) => (inputs) => weight * inputs[index],
    call(primitive, args) {
      const apply = portable(primitive);
      const [first, second] = args;
      if (args.length === 1) return (inputs) => apply(first(inputs));
      if (args.length === 2) return (inputs) => apply(first(inputs), second(inputs));
      return (inputs) => apply(...args.map((arg) => arg(inputs)));
    },
  });
