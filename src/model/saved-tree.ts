import * as t from 'io-ts';
import { applyToList, constant, leaf, variable } from '../encoding/build.js';
import { CONSTANT, indexOf, isTunable, kindOf, variableNode } from '../encoding/node.js';
import { primitiveAt } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import type { Vocabulary } from '../encoding/vocabulary.js';
import { text, trueOrFalse } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { InputError, shown } from '../validation/input-error.js';

const SPELLED = ['Infinity', '-Infinity', 'NaN', '-0'];

/** Any number. Those that JSON would lose are spelled out. */
export const savedNumber = new t.Type<number, number | string>(
  'a number',
  t.number.is,
  (value, context) =>
    t.number.is(value) || SPELLED.includes(value as string)
      ? t.success(Number(value))
      : t.failure(value, context),
  (value) => (Object.is(value, -0) ? '-0' : Number.isFinite(value) ? value : `${value}`),
);

const savedNode = t.partial({
  call: text,
  variable: text,
  /** A constant, or a variable's weight. */
  value: savedNumber,
  fixed: trueOrFalse,
});

export type SavedNode = t.OutputOf<typeof savedNode>;

/** The nodes in postfix order, with functions and variables by name. */
export const savedNodes = (tree: Tree): SavedNode[] =>
  Array.from(tree.nodes, (node, at) => {
    const primitive = primitiveAt(tree, at);
    if (primitive) return { call: primitive.name };
    const value = savedNumber.encode(tree.values[at]);
    const number = isTunable(node) ? { value } : { value, fixed: true };
    if (kindOf(node) === CONSTANT) return number;
    const isPlain = value === 1 && !isTunable(node);
    return { variable: tree.vocabulary.variables[indexOf(node)], ...(!isPlain && number) };
  });

export function treeFrom(nodes: readonly unknown[], vocabulary: Vocabulary, subject: string): Tree {
  const stack: Tree[] = [];
  for (const [at, node] of nodes.entries()) {
    const place = `node ${at} of ${subject}`;
    const { call, variable: name, value, fixed = false } = decode(savedNode, node, place);
    if (call !== undefined) {
      const primitive = vocabulary.functions.find((known) => known.name === call);
      if (!primitive) throw new InputError(`In ${place}, the function ${shown(call)} is unknown.`);
      stack.push(applyToList(primitive, stack.splice(-primitive.arity)));
    } else if (name !== undefined) {
      const plain = variable(vocabulary, name);
      const weighted = variableNode(indexOf(plain.nodes[0]), !fixed);
      stack.push(value === undefined ? plain : leaf(vocabulary, weighted, value));
    } else if (value !== undefined) stack.push(constant(vocabulary, value, { fixed }));
    else throw new InputError(`There is nothing in ${place}.`);
  }
  if (stack.length !== 1) throw new InputError(`The nodes of ${subject} make ${stack.length} trees, not 1.`);
  return stack[0];
}
