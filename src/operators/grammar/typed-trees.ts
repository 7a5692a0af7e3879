import * as t from 'io-ts';
import type { Problem } from '../../data/problem.js';
import { functionsFrom } from '../../encoding/define-function.js';
import { formatName } from '../../encoding/format.js';
import type { Primitive } from '../../encoding/primitive.js';
import { names, satisfying, text } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { didYouMean, InputError } from '../../validation/input-error.js';
import type { Distribution } from '../creation/distributions.js';
import { type TreeOptions, trees } from '../tree-space.js';
import { type GrammarSpace, grammarSpace, leafRules } from './derivations.js';
import { type Rule, Rules } from './rules.js';

export interface TypedTreeOptions
  extends Omit<TreeOptions, 'constants' | 'frequencies' | 'fixedConstants' | 'weights'> {
  /** For each function, such as `sin: 'angle -> number'`, or a list if it serves several types. */
  readonly signatures?: Readonly<Record<string, string | readonly string[]>>;
  /** The types of inputs. Otherwise a column of Booleans or a level is a `boolean`, and any other a `number`. */
  readonly types?: Readonly<Record<string, string>>;
  /** For each type that has constants, what they are drawn from. A `number` has normal ones by default. */
  readonly constants?: Readonly<Record<string, Distribution>>;
  /** The type of the whole tree; `number` by default. */
  readonly result?: string;
}

const typedOptions = t.partial({
  signatures: t.record(t.string, t.union([text, names]), 'an object of names and signatures'),
  types: t.record(t.string, text, 'an object of inputs and types'),
  constants: satisfying<Record<string, Distribution>>(
    'an object of types and distributions',
    t.record(t.string, t.Function).is,
  ),
  result: text,
});

const LOGICAL: Record<string, string> = {
  less: 'number, number -> boolean',
  greater: 'number, number -> boolean',
  and: 'boolean, boolean -> boolean',
  or: 'boolean, boolean -> boolean',
  not: 'boolean -> boolean',
  if: 'boolean, number, number -> number',
};

function ruleFor({ name, arity }: Primitive, signature: string): Rule {
  const [list, head, ...more] = signature.split('->').map((side) => side.trim());
  const symbols = list.split(',').map((type) => type.trim());
  if (!head || more.length > 0 || symbols.length !== arity || symbols.includes('')) {
    const example = `${Array(arity).fill('number').join(', ')} -> number`;
    throw new InputError(`Write the signature of "${name}" as in "${example}", not as "${signature}".`);
  }
  return { head, symbols, pieces: [`${name}(`, ...Array(arity - 1).fill(', '), ')'], line: 0 };
}

/** The rules that some tree can finish. A function that needs a type which nothing gives is of no use. */
function usable(rules: readonly Rule[]): Rule[] {
  const given = new Set<string>();
  const isUsable = ({ symbols }: Rule) => symbols.every((type) => given.has(type));
  for (let size = -1; size < given.size; ) {
    size = given.size;
    for (const { head } of rules.filter(isUsable)) given.add(head);
  }
  return rules.filter(isUsable);
}

/**
 * Strongly typed trees (Montana 1995). Types are a grammar's symbols and signatures its rules, so the
 * operators on derivations serve, and none can make an ill-typed tree.
 *
 * @example typedTrees({ functions: ['add', 'mul', 'if', 'less'] })
 */
export function typedTrees(options: TypedTreeOptions = {}): (problem: Problem) => GrammarSpace {
  const { signatures, types, constants, result, functions: listed, ...rest } = options;
  const own = decode(typedOptions, { signatures, types, constants, result }, 'the options of `typedTrees`');
  const functions = functionsFrom(listed ?? ['add', 'sub', 'mul', 'div', ...Object.keys(LOGICAL)]);
  const known = new Map(Object.entries({ ...LOGICAL, ...own.signatures }));
  const calls = functions.flatMap((primitive) =>
    [known.get(primitive.name) ?? `${Array(primitive.arity).fill('number')} -> number`]
      .flat()
      .map((signature) => ruleFor(primitive, signature)),
  );
  assertAmong(own.signatures, functions, 'function');
  const treesOf = trees({ ...rest, functions });
  return (problem) => {
    const space = treesOf(problem);
    assertAmong(own.types, problem.inputs, 'input');
    const typed = new Map(Object.entries(own.types ?? {}));
    const [constant] = leafRules(space);
    const leaves = [
      ...Object.entries({ number: space.constants, ...own.constants }).map(([head, draw]) => ({
        ...constant,
        head,
        draw,
      })),
      ...problem.inputs.map(({ name, source }) => ({
        head: typed.get(name) ?? (source ? 'boolean' : 'number'),
        pieces: [formatName(name, space.vocabulary)],
        symbols: [],
        line: 0,
      })),
    ];
    const rules = usable([...leaves, ...calls]);
    const start = own.result ?? 'number';
    if (!rules.some(({ head }) => head === start))
      throw new InputError(
        `No tree has the type "${start}". Add an input, a constant or a function that gives it.`,
      );
    return grammarSpace(space, new Rules(rules, start));
  };
}

function assertAmong(given: object = {}, valid: readonly { readonly name: string }[], what: string): void {
  const all = valid.map(({ name }) => name);
  const stray = Object.keys(given).find((name) => !all.includes(name));
  if (stray !== undefined)
    throw new InputError(`There is no ${what} "${stray}" to give a type.${didYouMean(stray, all)}`);
}
