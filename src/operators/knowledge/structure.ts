import { spanOf } from '../../encoding/node.js';
import { primitiveAt, variablesRead } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import { columnsOf } from '../../encoding/vocabulary.js';
import { FieldError } from '../../validation/field-error.js';
import { shown } from '../../validation/input-error.js';
import type { TreeSpace } from '../tree-space.js';
import { type Knowledge, nameIn } from './knowledge.js';

type Test = (formula: Tree) => boolean;

const functionNamed = (field: string, name: string, { vocabulary }: TreeSpace) =>
  nameIn(
    field,
    name,
    vocabulary.functions.map((primitive) => primitive.name),
    'functions (x^2 is `square`, and other powers are `pow`)',
  );

function withoutNesting(text: string, space: TreeSpace): Test {
  const [, ...parts] = /^([^\s()]+)\(([^\s()]+)(?:\([^()]*\))?\)$/.exec(text.replace(/\s/g, '')) ?? [];
  if (parts.length === 0)
    throw new FieldError(
      'the options',
      'forbid',
      `must hold nestings such as sin(sin(x)), not ${shown(text)}.`,
    );
  const [outer, inner] = parts.map((name) => functionNamed('forbid', name, space));
  return (tree) => {
    let lastInner = -1;
    return tree.nodes.every((node, at) => {
      const name = primitiveAt(tree, at)?.name;
      if (name === outer && lastInner > at - spanOf(node)) return false;
      if (name === inner) lastInner = at;
      return true;
    });
  };
}

/** The levels and the lags of one column count once. */
const withFewVariables =
  (most: number): Test =>
  (tree) =>
    columnsOf(
      tree.vocabulary,
      variablesRead(tree).map((index) => tree.vocabulary.variables[index]),
    ).length <= most;

export const structureTests = ({ forbid = [], maxVariables }: Knowledge, space: TreeSpace): Test[] => [
  ...(maxVariables ? [withFewVariables(maxVariables)] : []),
  ...forbid.map((text) => withoutNesting(text, space)),
];

/** What a tree's functions cost beyond one node each. */
export function surchargeBy({ costs = {} }: Knowledge, space: TreeSpace): (tree: Tree) => number {
  const extra = new Map<string | undefined, number>(
    Object.entries(costs).map(([name, cost]) => [functionNamed('costs', name, space), cost - 1]),
  );
  return extra.size === 0
    ? () => 0
    : (tree) => tree.nodes.reduce((sum, _, at) => sum + (extra.get(primitiveAt(tree, at)?.name) ?? 0), 0);
}
