import {
  apply,
  childrenAt,
  depthOf,
  edited,
  fold,
  format,
  isLeaf,
  isWithin,
  lengthAt,
  levelAt,
  parse,
  positions,
  primitiveAt,
  primitives,
  Random,
  roomAt,
  rootOf,
  splice,
  structuralHash,
  subtree,
  vocabulary,
} from 'cistron';
import { arbitraryLimits, arbitraryTree, isWellFormed } from 'cistron/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fusedMultiplyAdd } from './fixtures/ternary.js';

const xyz = vocabulary(['x', 'y', 'z'], [fusedMultiplyAdd]);
const trees = arbitraryTree({ vocabulary: xyz });
const cuts = fc.tuple(trees, fc.nat()).map(([tree, at]) => ({ tree, at: at % tree.nodes.length }));

// The model: linked nodes, which know nothing of the lengths that postfix nodes store.
const linked = (tree) =>
  fold(tree, {
    constant: (value, at) => ({ at, symbol: 'number', value, args: [] }),
    variable: (index, value, at) => ({ at, symbol: xyz.variables[index], value, args: [] }),
    call: (primitive, args, at) => ({ at, symbol: primitive.name, primitive, args }),
  });
const walk = (node, level = 1) => [...node.args.flatMap((arg) => walk(arg, level + 1)), { ...node, level }];
const height = ({ args }) => 1 + Math.max(0, ...args.map(height));
const spelled = ({ symbol, value, args }) => `${symbol}[${value ?? args.map(spelled)}]`;

describe('subtrees', () => {
  test('every reading agrees with a linked tree', () =>
    fc.assert(
      fc.property(trees, (tree) => {
        const nodes = walk(linked(tree));
        const read = (at) => [
          lengthAt(tree, at),
          depthOf(tree, at),
          levelAt(tree, at),
          childrenAt(tree, at),
          primitiveAt(tree, at)?.name,
          spelled(linked(subtree(tree, at))),
        ];
        expect(nodes.map(({ at }) => read(at))).toEqual(
          nodes.map((node) => [
            walk(node).length,
            height(node),
            node.level,
            node.args.map(({ at }) => at),
            node.primitive?.name,
            spelled(node),
          ]),
        );
        expect(rootOf(tree)).toBe(nodes.at(-1).at);
        expect(positions(tree, isLeaf)).toEqual(
          nodes.filter(({ primitive }) => !primitive).map(({ at }) => at),
        );
      }),
    ));

  test('splice replaces that subtree and nothing else', () =>
    fc.assert(
      fc.property(cuts, cuts, ({ tree, at }, donor) => {
        const before = [tree, donor.tree].map(format);
        const graft = walk(linked(donor.tree))[donor.at];
        const grafted = (node) => (node.at === at ? graft : { ...node, args: node.args.map(grafted) });
        const child = splice(tree, at, donor.tree, donor.at);
        expect(isWellFormed(child)).toBe(true);
        expect(spelled(linked(child))).toBe(spelled(grafted(linked(tree))));
        expect([tree, donor.tree].map(format)).toEqual(before);
      }),
      { numRuns: 300 },
    ));

  test('isWithin holds the length and the depth to the limits', () =>
    fc.assert(
      fc.property(trees, arbitraryLimits(), (tree, limits) => {
        const fits = tree.nodes.length <= limits.maxLength && height(linked(tree)) <= limits.maxDepth;
        return isWithin(tree, limits) === fits;
      }),
      { numRuns: 500 },
    ));

  test('a graft keeps the limits exactly when it fits the room', () =>
    fc.assert(
      fc.property(cuts, cuts, fc.nat(4), fc.nat(2), ({ tree, at }, donor, longer, deeper) => {
        const limits = { maxLength: tree.nodes.length + longer, maxDepth: depthOf(tree) + deeper };
        const graft = subtree(donor.tree, donor.at);
        return isWithin(graft, roomAt(tree, at, limits)) === isWithin(splice(tree, at, graft), limits);
      }),
      { numRuns: 500 },
    ));

  test('the longest tree works, and a longer one is refused', () => {
    let tree = parse('x', xyz);
    while (tree.nodes.length < 16_383) tree = apply(primitives.add, tree, tree);
    expect([isWellFormed(tree), depthOf(tree), lengthAt(tree, rootOf(tree))]).toEqual([true, 14, 16_383]);
    expect(isWellFormed(splice(tree, 2, parse('y', xyz)))).toBe(true);
    expect(() => apply(primitives.sin, tree)).toThrow('A formula can have 16383 nodes');
  });
});

describe('structural hashes', () => {
  test('ignore numbers and the order of commutative operands', () =>
    fc.assert(
      fc.property(trees, fc.nat(), (tree, seed) => {
        const random = new Random(seed);
        const leaf = (at) => edited(subtree(tree, at), (_, values) => values.set([random.normal()]));
        const shuffled = fold(tree, {
          constant: (_, at) => leaf(at),
          variable: (_, __, at) => leaf(at),
          call: (primitive, args) =>
            apply(primitive, ...(primitive.commutative ? random.shuffled(args) : args)),
        });
        return structuralHash(shuffled) === structuralHash(tree);
      }),
      { numRuns: 300 },
    ));

  test('tell apart all other trees', async () => {
    const shape = ({ symbol, primitive, args }) =>
      `${symbol}(${primitive?.commutative ? args.map(shape).sort() : args.map(shape)})`;
    const { add, mul, sub, sin } = primitives;
    const alike = arbitraryTree({
      vocabulary: xyz,
      functions: [add, mul, sub, sin, fusedMultiplyAdd],
      limits: { maxLength: 9, maxDepth: 9 },
    });
    const sample = [
      ...(await fc.sample(alike, { numRuns: 15_000 })),
      ...(await fc.sample(trees, { numRuns: 2000 })),
    ];
    const shapes = new Set(sample.map((tree) => shape(linked(tree))));
    expect(shapes.size).toBeGreaterThan(5000);
    expect(new Set(sample.map(structuralHash)).size).toBe(shapes.size);
  });

  test('only functions whose arguments commute are marked so', () => {
    for (const { arity, commutative = false, scalar } of Object.values(primitives))
      if (arity === 2) expect(scalar(2, 3) === scalar(3, 2)).toBe(commutative);
  });
});
