import { memoised } from '../../math/memoised.js';
import { apply, applyToList, constant, leaf } from '../build.js';
import { indexOf, kindOf, VARIABLE, variableNode } from '../node.js';
import type { Primitive } from '../primitive.js';
import { primitives } from '../primitives.js';
import type { Tree } from '../tree.js';
import type { Vocabulary } from '../vocabulary.js';
import { add, multiple } from './arithmetic.js';
import {
  type Atom,
  bracket,
  exactly,
  type Factor,
  keyOfFactor,
  ONE,
  type Product,
  product,
  type Quantity,
  type Sum,
  scaled,
  times,
} from './form.js';

export interface Style {
  /** The functions that may be written, where there is a choice. All by default. */
  readonly functions?: readonly Primitive[];
  /** Numbers to write in place of a fixed one, above and below the line, as 2 and π over 3. */
  readonly spell?: (magnitude: number) => readonly [above: readonly number[], below: readonly number[]];
}

const { mul, div, sub, pow, square, sqrt } = primitives;
const MINUS_ONE = exactly(-1);
const isNegative = ({ coefficient }: Product): boolean => coefficient.value < 0;
const magnitudeOf = ({ value, fixed }: Quantity): Quantity => ({ value: Math.abs(value), fixed });

function groupedBy<T>(items: readonly T[], keysOf: (item: T) => readonly unknown[]): Map<unknown, T[]> {
  const groups = new Map<unknown, T[]>();
  for (const item of items) for (const key of keysOf(item)) groups.getOrInsert(key, []).push(item);
  return groups;
}

/** The terms, with the factor or the coefficient that most of them share taken out, again and again. */
function factored(sum: Sum): Sum {
  const shares = ({ coefficient: { value }, factors }: Product) => [
    ...factors.map(keyOfFactor),
    ...(Math.abs(value) !== 1 && factors.length > 0 ? [Math.abs(value)] : []),
  ];
  const [shared, terms] = [...groupedBy(sum, shares)].reduce(
    (a, b) => (b[1].length > a[1].length ? b : a),
    [0, []],
  );
  if (terms.length < 2) return sum;
  const common = terms[0].factors.filter((factor) =>
    terms.every(({ factors }) => factors.some((other) => keyOfFactor(other) === keyOfFactor(factor))),
  );
  const lead = terms[0].coefficient;
  const sharesScale =
    typeof shared === 'number' ||
    terms.every(({ coefficient }) => Math.abs(coefficient.value) === Math.abs(lead.value));
  const inner = terms.map(({ coefficient, factors }) =>
    product(
      sharesScale
        ? exactly(coefficient.value / lead.value)
        : times(coefficient, exactly(Math.sign(lead.value))),
      factors.filter((factor) => !common.some(({ base }) => base.key === factor.base.key)),
    ),
  );
  const outer = product(sharesScale ? lead : exactly(Math.sign(lead.value)), [
    ...common,
    { base: bracket(add(...inner.map((term) => [term]))), exponent: ONE },
  ]);
  return [outer, ...factored(sum.filter((term) => !terms.includes(term)))];
}

/** A minus sign goes into a difference if there is one: z / (1 − x), and not −z / (x − 1). */
function withSignInside(term: Product): Product {
  const at = term.factors.findIndex(
    ({ base, exponent }) =>
      base.kind === 'bracket' && Math.abs(exponent.value % 2) === 1 && base.sum.some(isNegative),
  );
  const { base, exponent } = term.factors[at] ?? {};
  if (!isNegative(term) || base?.kind !== 'bracket') return term;
  const factors = term.factors.with(at, { base: bracket(multiple(base.sum, MINUS_ONE)), exponent });
  return { ...scaled(term, MINUS_ONE), factors };
}

/** A normal form as the shortest tree that we know how to write for it. */
export function written(
  form: Sum,
  vocabulary: Vocabulary,
  { functions = vocabulary.functions, spell }: Style = {},
): Tree {
  const number = ({ value, fixed }: Quantity) => constant(vocabulary, value, { fixed });
  const chain = (trees: readonly Tree[]) => trees.reduce((left, right) => apply(mul, left, right));
  const ratio = (above: readonly Tree[], below: readonly Tree[]) => {
    const top = above.length > 0 ? chain(above) : number(ONE);
    return below.length > 0 ? apply(div, top, chain(below)) : top;
  };

  const atom = memoised((base: Atom): Tree => {
    if (base.kind === 'variable') return leaf(vocabulary, variableNode(base.index, false), 1);
    return base.kind === 'bracket' ? sum(base.sum) : applyToList(base.primitive, base.args.map(sum));
  });

  function raised(base: Tree, exponent: Quantity): Tree {
    const { value } = exponent;
    if (value === 0.5 && functions.includes(sqrt)) return apply(sqrt, base);
    if (value === 2 && functions.includes(square)) return apply(square, base);
    const repeats = !functions.includes(pow) && Number.isInteger(value) && value > 0 && value < 16;
    return repeats ? chain(Array(value).fill(base)) : apply(pow, base, term(product(exponent, [])));
  }

  /** Factors of one power share it: (x / y)^2. */
  function sides(factors: readonly Factor[]): [above: Tree[], below: Tree[]] {
    const [above, below]: Tree[][] = [[], []];
    for (const [magnitude, group] of groupedBy(factors, ({ exponent }) => [Math.abs(exponent.value)])) {
      const [up, down] = [1, -1].map((sign) =>
        group.filter(({ exponent }) => sign * exponent.value > 0).map(({ base }) => atom(base)),
      );
      const exponent = magnitudeOf(group[0].exponent);
      if (magnitude === 1) {
        above.push(...up);
        below.push(...down);
      } else if (up.length > 0) above.push(raised(ratio(up, down), exponent));
      else below.push(raised(chain(down), exponent));
    }
    return [above, below];
  }

  function term({ coefficient, factors }: Product): Tree {
    const [above, below] = sides(factors);
    const { value, fixed } = coefficient;
    const [[first = 1, ...more], divisors] =
      fixed && spell ? spell(Math.abs(value)) : [[Math.abs(value)], []];
    above.unshift(...more.map((part) => number(exactly(part))));
    below.unshift(...divisors.map((part) => number(exactly(part))));
    const lead = { value: value < 0 ? -first : first, fixed };
    const [node] = above[0]?.nodes ?? [];
    if (above[0]?.nodes.length === 1 && kindOf(node) === VARIABLE) {
      above[0] = leaf(vocabulary, variableNode(indexOf(node), !fixed), lead.value);
    } else if (lead.value !== 1 || above.length === 0) above.unshift(number(lead));
    return ratio(above, below);
  }

  function sum(terms: Sum): Tree {
    if (terms.length === 0) return number(exactly(0));
    const all = factored(terms);
    const opener = all.find((one) => !isNegative(one)) ?? all[0];
    return all
      .filter((one) => one !== opener)
      .reduce(
        (left, next) =>
          isNegative(next) && functions.includes(sub)
            ? apply(sub, left, term(scaled(next, MINUS_ONE)))
            : apply(primitives.add, left, term(next)),
        term(withSignInside(opener)),
      );
  }

  return sum(form);
}
