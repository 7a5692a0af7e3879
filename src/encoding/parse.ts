import { didYouMean, shown } from '../validation/input-error.js';
import { apply, applyToList, constant, leaf, variable } from './build.js';
import { CONSTANT, indexOf, isLeaf, isTunable, kindOf, VARIABLE, variableNode } from './node.js';
import type { Primitive } from './primitive.js';
import { primitives } from './primitives.js';
import { BINDING, NEGATION, POWER, SUM } from './syntax.js';
import { syntaxError, type Token, tokens } from './tokens.js';
import type { Tree } from './tree.js';
import type { Vocabulary } from './vocabulary.js';

/** Well above any depth limit, and well below the engine's stack. */
const MAX_NESTING = 2000;
/** Twice the most nodes that a tree may have, and their brackets. */
const MAX_TOKENS = 40_000;

const isLone = (tree: Tree, kind: number): boolean =>
  tree.nodes.length === 1 && kindOf(tree.nodes[0]) === kind;

function negated(tree: Tree): Tree {
  const { vocabulary, nodes, values } = tree;
  return nodes.length === 1 && isLeaf(nodes[0])
    ? leaf(vocabulary, nodes[0], -values[0])
    : apply(primitives.mul, constant(vocabulary, -1, { fixed: true }), tree);
}

/** `2.5 * x` is one weighted variable, and `t^2` a square, as the printer writes them. */
function joined(primitive: Primitive, left: Tree, right: Tree): Tree {
  if (primitive === primitives.pow && isLone(right, CONSTANT) && right.values[0] === 2) {
    return apply(primitives.square, left);
  }
  const [node] = right.nodes;
  if (primitive === primitives.mul && isLone(left, CONSTANT) && isLone(right, VARIABLE) && !isTunable(node)) {
    return leaf(left.vocabulary, variableNode(indexOf(node), true), left.values[0] * right.values[0]);
  }
  return apply(primitive, left, right);
}

/** Reads infix text. `^` binds more tightly than a minus sign, and groups to the right. */
export function parse(formula: string, vocabulary: Vocabulary): Tree {
  const stream = tokens(formula);
  let token = stream.next().value;
  let count = 0;

  function take(): Token {
    if (++count > MAX_TOKENS)
      throw syntaxError(`The limit of ${MAX_TOKENS} names, numbers and marks is passed`, token.start);
    const taken = token;
    token = stream.next().value;
    return taken;
  }

  function takeIf(mark: string): boolean {
    const found = token.kind === 'mark' && token.text === mark;
    if (found) take();
    return found;
  }

  function expected(what: string): Error {
    return syntaxError(
      `Expected ${what} but found ${token.kind === 'end' ? 'the end' : `"${token.text}"`}`,
      token.start,
    );
  }

  function closed<T>(content: T): T {
    if (!takeIf(')')) throw expected('")"');
    return content;
  }

  function expression(weakest: number, nesting: number): Tree {
    if (nesting > MAX_NESTING) throw syntaxError(`More than ${MAX_NESTING} levels are open`, token.start);
    let left = operand(nesting + 1);
    for (;;) {
      const { kind, text } = token;
      const primitive =
        kind === 'mark' ? vocabulary.functions.find(({ infix }) => infix === text) : undefined;
      if (!primitive?.infix || BINDING[primitive.infix] < weakest) return left;
      const binding = BINDING[primitive.infix];
      take();
      left = joined(primitive, left, expression(binding === POWER ? POWER : binding + 1, nesting + 1));
    }
  }

  function operand(nesting: number): Tree {
    if (takeIf('-')) return negated(expression(NEGATION, nesting));
    if (takeIf('+')) return expression(NEGATION, nesting);
    if (takeIf('(')) return closed(expression(SUM, nesting));
    if (token.kind === 'mark' || token.kind === 'end') throw expected('a number, a name or "("');
    const { kind, text, start } = take();
    if (kind === 'number') {
      if (Number(text) === Infinity) throw syntaxError(`The number ${shown(text)} is too large`, start);
      return constant(vocabulary, Number(text));
    }
    if (kind === 'word' && takeIf('(')) return application(text, start, nesting);
    if (kind === 'word' && text === 'pi') return constant(vocabulary, Math.PI, { fixed: true });
    return variable(vocabulary, text);
  }

  function application(name: string, start: number, nesting: number): Tree {
    const names = vocabulary.functions.map((primitive) => primitive.name);
    if (!names.includes(name))
      throw syntaxError(`Unknown function "${name}"`, start, didYouMean(name, names));
    const args = [expression(SUM, nesting)];
    while (takeIf(',')) args.push(expression(SUM, nesting));
    return applyToList(vocabulary.functions[names.indexOf(name)], closed(args));
  }

  const tree = expression(SUM, 0);
  if (token.kind !== 'end') throw expected('an operator');
  return tree;
}
