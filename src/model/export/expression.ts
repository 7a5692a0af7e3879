import { fold } from '../../encoding/fold.js';
import { parse } from '../../encoding/parse.js';
import { portable } from '../../encoding/portable.js';
import type { ExportFormat, Primitive } from '../../encoding/primitive.js';
import { primitives } from '../../encoding/primitives.js';
import { BINDING, NEGATION, POWER, SUM } from '../../encoding/syntax.js';
import type { Tree } from '../../encoding/tree.js';
import { vocabulary } from '../../encoding/vocabulary.js';
import { InputError } from '../../validation/input-error.js';
import type { Language } from './language.js';
import { ATOM, atom, enclosed, type Phrase } from './phrase.js';

const ARGUMENTS = vocabulary(['a', 'b']);
/** An argument that fills a slot of a call or a pair of braces, and else one that stands beside an operator. */
const PLACEHOLDER = /(?<=[({]|, )\$(\d)(?=[)},])|\$(\d)/g;
/** Writing out a function repeats its arguments, so nested ones grow exponentially. */
const MAX_CHARACTERS = 1_000_000;

/** A tree as one expression of a language, given the phrases of its variables by their indexes. */
export function expression(
  tree: Tree,
  variables: readonly Phrase[],
  format: ExportFormat,
  language: Language,
): string {
  // Languages disagree on what -x^2 means, so a sign is only ever put before an atom or a power.
  const negated = (phrase: Phrase): Phrase => ({
    text: `-${enclosed(phrase, POWER, language)}`,
    binding: NEGATION,
  });

  function unsigned(size: number): Phrase {
    if (Number.isNaN(size)) return atom(language.notANumber);
    if (size === Infinity) return atom(language.infinity);
    if (size === Math.PI) return atom(language.pi);
    return language.digits?.(size) ?? atom(String(size));
  }

  function number(value: number): Phrase {
    const { text, binding } = unsigned(Math.abs(value));
    const isNegative = value < 0 || Object.is(value, -0);
    return isNegative
      ? { text: `-${text}`, binding: Math.min(binding, NEGATION), value }
      : { text, binding, value };
  }

  function infix(operator: '+' | '-' | '*' | '/', left: Phrase, right: Phrase): Phrase {
    const binding = BINDING[operator];
    // Rounding makes even + and * non-associative, so a right operand keeps its brackets.
    const operand = enclosed(right, binding + 1, language);
    const turns = binding === SUM && operand.startsWith('-');
    const rest = turns ? `${operator === '+' ? '-' : '+'} ${operand.slice(1)}` : `${operator} ${operand}`;
    return { text: `${enclosed(left, binding, language)} ${rest}`, binding };
  }

  function spelled(primitive: Primitive, args: Phrase[]): Phrase {
    const { name, infix: operator, definition, spelling } = primitive;
    if (definition) return written(definition.body, args);
    if (!spelling && !Object.values(primitives).includes(primitive)) {
      throw new InputError(
        `The function "${name}" is written in JavaScript. To export it, define it by a formula.`,
      );
    }
    if (operator === '*' && args[0].value === -1) return negated(args[1]);
    const special = operator && language.operators?.[operator];
    if (special) return special(args[0], args[1]);
    if (operator && operator !== '^') return infix(operator, args[0], args[1]);
    const own = spelling?.[format];
    if (!own && spelling?.formula) return written(parse(spelling.formula, ARGUMENTS), args);
    if (!own?.includes('$')) return atom(language.call(own ?? name, args.map(({ text }) => text).join(', ')));
    return atom(
      own.replace(PLACEHOLDER, (_, alone, beside) =>
        alone ? args[alone - 1].text : enclosed(args[beside - 1], ATOM, language),
      ),
    );
  }

  function call(primitive: Primitive, args: Phrase[]): Phrase {
    const { text, binding } = spelled(primitive, args);
    if (text.length > MAX_CHARACTERS) {
      throw new InputError(
        `Written out, the formula has over ${MAX_CHARACTERS} characters. Export a smaller one.`,
      );
    }
    const known = args.flatMap(({ value }) => value ?? []);
    if (known.length < args.length) return { text, binding };
    // Python throws on 1.0 / 0.0, so a constant part that is not finite is written as its value.
    const value = portable(primitive)(...known);
    return Number.isFinite(value) ? { text, binding, value } : number(value);
  }

  function written(part: Tree, names: readonly Phrase[]): Phrase {
    return fold<Phrase>(part, {
      constant: number,
      variable: (index, weight) =>
        weight === 1 ? names[index] : call(primitives.mul, [number(weight), names[index]]),
      call,
    });
  }

  return written(tree, variables).text;
}
