import { fold } from './fold.js';
import { CONSTANT, FUNCTION, indexOf, kindOf, spanOf, VARIABLE } from './node.js';
import { primitives } from './primitives.js';
import { BINDING, IDENTIFIER, NEGATION, POWER, PRODUCT, SUM } from './syntax.js';
import type { Tree } from './tree.js';
import type { Vocabulary } from './vocabulary.js';

const ATOM = POWER + 1;
const WHOLE_IDENTIFIER = new RegExp(`^${IDENTIFIER}$`, 'u');

interface Phrase {
  readonly text: string;
  readonly binding: number;
  readonly isMinusOne?: boolean;
}

const enclosed = ({ text, binding }: Phrase, needed: number): string =>
  binding < needed ? `(${text})` : text;

function number(value: number): Phrase {
  const negative = value < 0 || Object.is(value, -0);
  // No literal reads back as NaN or infinity, but these quotients do.
  if (!Number.isFinite(value)) return { text: `${Math.sign(value) || 0} / 0`, binding: PRODUCT };
  const digits = Math.abs(value) === Math.PI ? 'pi' : Math.abs(value);
  return {
    text: `${negative ? '-' : ''}${digits}`,
    binding: negative ? NEGATION : ATOM,
    isMinusOne: value === -1,
  };
}

const negated = (phrase: Phrase): Phrase => ({ text: `-${enclosed(phrase, POWER)}`, binding: NEGATION });

/** A variable's name as formulas spell it: in backticks unless it can only be read as that name. */
export function formatName(name: string, { functions }: Vocabulary): string {
  const reserved = name === 'pi' || functions.some((primitive) => primitive.name === name);
  return WHOLE_IDENTIFIER.test(name) && !reserved ? name : `\`${name.replaceAll('`', '``')}\``;
}

function infix(operator: keyof typeof BINDING, left: Phrase, right: Phrase): Phrase {
  const binding = BINDING[operator];
  if (binding === POWER) return { text: `${enclosed(left, ATOM)}^${enclosed(right, POWER)}`, binding };
  // Rounding makes even + and * non-associative, so a right operand keeps its brackets.
  const operand = enclosed(right, binding + 1);
  const joined =
    binding === SUM && operand.startsWith('-')
      ? `${operator === '+' ? '-' : '+'} ${operand.slice(1)}`
      : `${operator} ${operand}`;
  return { text: `${enclosed(left, binding)} ${joined}`, binding };
}

/** The tree as infix text, which `parse` reads back as the same function. */
export function format(tree: Tree): string {
  const { vocabulary } = tree;
  return fold<Phrase>(tree, {
    constant: number,
    variable(index, weight) {
      const text = formatName(vocabulary.variables[index], vocabulary);
      if (weight === -1) return { text: `-${text}`, binding: NEGATION };
      return weight === 1 ? { text, binding: ATOM } : infix('*', number(weight), { text, binding: ATOM });
    },
    call(primitive, args) {
      if (primitive === primitives.square) return infix('^', args[0], number(2));
      if (primitive === primitives.mul && args[0].isMinusOne) return negated(args[1]);
      if (primitive.infix) return infix(primitive.infix, args[0], args[1]);
      return { text: `${primitive.name}(${args.map(({ text }) => text).join(', ')})`, binding: ATOM };
    },
  }).text;
}

/** Every operator, variable and number in the printed formula, signs aside. */
export function printedSize({ nodes, values, vocabulary }: Tree): number {
  let size = nodes.length;
  for (let at = 0; at < nodes.length; at++) {
    const kind = kindOf(nodes[at]);
    if (!Number.isFinite(values[at])) size += 2;
    if (kind === VARIABLE) size += Math.abs(values[at]) === 1 ? 0 : 2;
    if (kind !== FUNCTION) continue;
    const primitive = vocabulary.functions[indexOf(nodes[at])];
    if (primitive === primitives.square) size++;
    const left = at - 1 - spanOf(nodes[at - 1]);
    if (primitive === primitives.mul && kindOf(nodes[left]) === CONSTANT && values[left] === -1) size -= 2;
  }
  return size;
}
