import { fold } from '../fold.js';
import { isTunable } from '../node.js';
import { portable } from '../portable.js';
import type { Primitive } from '../primitive.js';
import { type PrimitiveName, primitives } from '../primitives.js';
import type { Tree } from '../tree.js';
import { add, asProduct, multiple, multiply, opened, power } from './arithmetic.js';
import {
  argumentOf,
  callAtom,
  constantOf,
  exactly,
  lone,
  number,
  ONE,
  type Product,
  product,
  type Quantity,
  type Sum,
  variableAtom,
} from './form.js';

const MINUS_ONE = exactly(-1);
const QUARTER_TURN = Math.PI / 2;
/** Beyond this, the exponential of a constant is better left inside, where it cannot overflow. */
const LARGEST_GROWTH = 30;

const called = (primitive: Primitive, ...args: Sum[]): Sum => lone(callAtom(primitive, args));
const valueAt = (primitive: Primitive, ...args: Quantity[]): Quantity => ({
  value: portable(primitive)(...args.map(({ value }) => value)),
  fixed: args.every(({ fixed }) => fixed),
});
const isConstant = ({ factors }: Product): boolean => factors.length === 0;
const leadsNegative = ([lead]: Sum): boolean => lead.coefficient.value < 0;
const leadingPositive = (sum: Sum): Sum => (leadsNegative(sum) ? multiple(sum, MINUS_ONE) : sum);

const even = (primitive: Primitive) => (x: Sum) => called(primitive, leadingPositive(x));
const odd = (primitive: Primitive) => (x: Sum) =>
  multiple(called(primitive, leadingPositive(x)), leadsNegative(x) ? MINUS_ONE : ONE);

/** exp(a·log(u) + c + v) is u^a · e^c · exp(v). */
function exp(x: Sum): Sum {
  let outside = number(ONE);
  const inside = x.filter(({ coefficient, factors }) => {
    const logged = factors.length === 1 && argumentOf(primitives.log, factors[0]);
    const isModerate = factors.length === 0 && Math.abs(coefficient.value) < LARGEST_GROWTH;
    if (logged) outside = multiply(outside, power(logged, coefficient));
    if (isModerate) outside = multiply(outside, number(valueAt(primitives.exp, coefficient)));
    return !logged && !isModerate;
  });
  return inside.length > 0 ? multiply(outside, called(primitives.exp, inside)) : outside;
}

/** log(c · exp(v) · u^a) is log(c) + v + a·log(u). */
function log(x: Sum): Sum {
  if (x.length > 1) return called(primitives.log, x);
  const [{ coefficient, factors }] = x;
  const sign = exactly(Math.sign(coefficient.value));
  const growths = factors.map((factor) => argumentOf(primitives.exp, factor));
  const rest = factors.filter((_, at) => !growths[at]);
  const [only] = rest;
  const isPower =
    rest.length === 1 && sign.value > 0 && (only.base.isNonNegative || only.exponent.value % 2 !== 0);
  const ofRest = isPower
    ? multiple(called(primitives.log, opened(lone(only.base)[0])), only.exponent)
    : called(primitives.log, [product(sign, rest)]);
  return add(
    number(valueAt(primitives.log, { ...coefficient, value: Math.abs(coefficient.value) })),
    ...growths.map((growth) => growth ?? []),
    rest.length > 0 || sign.value < 0 ? ofRest : [],
  );
}

/** sin(x + quarters·π/2), with its phase brought within an eighth of a turn of 0. */
function wave(x: Sum, quarters: number): Sum {
  const angle = leadingPositive(x);
  const phase = angle.find(isConstant)?.coefficient ?? exactly(0);
  const turns = Math.abs(phase.value) < 1000 ? Math.round(phase.value / QUARTER_TURN) : 0;
  const quadrant = (turns + (leadsNegative(x) ? 2 - quarters : quarters)) & 3;
  const reduced = add(angle, number(exactly(-turns * QUARTER_TURN)));
  return multiple(
    called(quadrant % 2 === 0 ? primitives.sin : primitives.cos, reduced),
    quadrant < 2 ? ONE : MINUS_ONE,
  );
}

function abs(x: Sum): Sum {
  const { coefficient, factors } = asProduct(x);
  const signed = factors.filter(
    ({ base, exponent }) => !base.isNonNegative && Math.abs(exponent.value % 2) === 1,
  );
  const unsigned = product(
    { ...coefficient, value: Math.abs(coefficient.value) },
    factors.filter((factor) => !signed.includes(factor)),
  );
  return multiply(
    [unsigned],
    signed.length > 0 ? called(primitives.abs, opened(product(ONE, signed))) : number(ONE),
  );
}

/** A rule's arguments are not all constant. */
const RULES: Partial<Record<PrimitiveName, (...args: Sum[]) => Sum>> = {
  add,
  sub: (a, b) => add(a, multiple(b, MINUS_ONE)),
  mul: multiply,
  div: (a, b) => multiply(a, power(b, MINUS_ONE)),
  square: (x) => power(x, exactly(2)),
  sqrt: (x) => power(x, exactly(0.5)),
  pow(base, exponent) {
    const constant = constantOf(exponent);
    return constant ? power(base, constant) : called(primitives.pow, base, exponent);
  },
  exp,
  log,
  abs,
  sin: (x) => wave(x, 0),
  cos: (x) => wave(x, 1),
  cosh: even(primitives.cosh),
  ...Object.fromEntries(
    (['tan', 'tanh', 'sinh', 'asin', 'atan', 'cbrt'] as const).map((name) => [name, odd(primitives[name])]),
  ),
};

/** A division by 0 or an overflow is left as it was written. */
const staysFinite = (sum: Sum): boolean =>
  sum.every(
    ({ coefficient, factors }) =>
      Number.isFinite(coefficient.value) &&
      coefficient.value !== 0 &&
      factors.every(
        ({ base, exponent }) => Number.isFinite(exponent.value) && !/Infinity|NaN|\*0[+,)]/.test(base.key),
      ),
  );

/** `positive` tells which variables may be taken to be above 0. */
export function normalForm(tree: Tree, positive: readonly boolean[] = []): Sum {
  const quantityAt = (at: number): Quantity => ({
    value: tree.values[at],
    fixed: !isTunable(tree.nodes[at]),
  });
  return fold<Sum>(tree, {
    constant: (_, at) => number(quantityAt(at)),
    variable: (index, _, at) => multiple(lone(variableAtom(index, positive[index] ?? false)), quantityAt(at)),
    call(primitive, args) {
      const constants = args.map(constantOf);
      const result = constants.every((constant) => constant !== undefined)
        ? number(valueAt(primitive, ...constants))
        : RULES[primitive.name as PrimitiveName]?.(...args);
      return result && staysFinite(result) ? result : called(primitive, ...args);
    },
  });
}
