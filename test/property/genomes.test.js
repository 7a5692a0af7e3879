import * as cistron from 'cistron';
import { contextFor, grownSamples, isWellFormed, lawsFor } from 'cistron/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const { derivations, format, isWithin, outputs, problem, programs, Random, semantics, typedTrees } = cistron;

const rows = Array.from({ length: 16 }, (_, at) => at);
const data = problem({
  x: rows.map((at) => 1 + at / 4),
  z: rows.map((at) => (at * 7) % 5),
  on: rows.map((at) => at % 3 === 0),
  y: rows.map((at) => at * at),
});
const bits = problem({ a: [0, 0, 1, 1], b: [0, 1, 0, 1], y: [0, 1, 1, 0] });
const columnsOf = ({ inputs }) => inputs.map(({ values }) => values);
const limited = (spaceOf) =>
  fc
    .record({ maxLength: fc.integer({ min: 5, max: 40 }), maxDepth: fc.integer({ min: 3, max: 10 }) })
    .map((limits) => spaceOf(limits)(data));

function keeps(domain, { create, mutations, cross }) {
  const laws = lawsFor(domain);
  describe.each([
    ['the space', laws.spaceLaws()],
    [create.name, laws.creatorLaws(create)],
    [cross.name, laws.crossoverLaws(cross)],
    ...mutations.map((mutation) => [mutation.name, laws.mutationLaws(mutation)]),
  ])('%s', (_, all) => test.each(all)('$law', ({ property }) => fc.assert(property, { numRuns: 12 })));
}

const coded = {
  'keeps the limits': (genome, { limits }) => isWellFormed(genome) && isWithin(genome, limits),
  'carries the formula of its genes': (genome, space) => format(space.express(genome)) === format(genome),
};
const derivationOperators = {
  create: cistron.randomDerivation(),
  mutations: [cistron.derivationMutation(), cistron.numberMutation()],
  cross: cistron.derivationCrossover(),
};
const derived = (spaceOf) =>
  grownSamples(limited(spaceOf), derivationOperators.create, derivationOperators.mutations[0]);

describe('derivations', () => {
  const grammar =
    '<sum> ::= <term> | <sum> + <term>\n<term> ::= log(x) | sin(<variable>)^<digit><digit>\n<digit> ::= 1 | 3';
  const term = String.raw`(log\(x\)|sin\((x|z|on)\)\^[13][13])`;
  const language = new RegExp(`^${term}( \\+ ${term})*$`);
  keeps(
    {
      samples: derived((limits) => derivations({ grammar, ...limits })),
      invariants: { ...coded, 'stays in the language': (genome) => language.test(format(genome)) },
    },
    derivationOperators,
  );

  test('tuned numbers go back into the genes, through signs and factors, and written ones stay', () => {
    const space = derivations({ grammar: '<f> ::= sin(2 * <constant> - <weighted>) * 3 + -<constant>' })(
      data,
    );
    const genome = derivationOperators.create(contextFor(space), new Random(1));
    const tune = cistron.inDerivation(cistron.levenbergMarquardt());
    const tuned = tune(
      genome,
      cistron.nmse({ linearScaling: false }),
      contextFor(space),
      new Random(1),
      Infinity,
    ).genome;
    expect(tuned.numbers).not.toEqual(genome.numbers);
    expect(format(tuned)).toContain(') * 3');
    for (const [at, value] of space.express(tuned).values.entries())
      expect(value).toBeCloseTo(tuned.values[at], 10);
  });

  test('a grammar may have comments, quotes, blank lines and rules over several lines', () => {
    const space = derivations({
      grammar: '\ufeff# sums\r\n\r\n<e> ::=\r\n  | "x" <more> # the first\r\n<more> ::= "" | \' + z\'',
    })(data);
    const found = rows.map((seed) => format(derivationOperators.create(contextFor(space), new Random(seed))));
    expect(new Set(found)).toEqual(new Set(['x', 'x + z']));
  });

  test.each([
    ['', 'The grammar has no rule.'],
    ['e = x', 'In line 1 of the grammar, expected a rule'],
    [
      '<e> ::= x\n | <trem>\n<term> ::= z',
      'In line 2 of the grammar, <trem> has no rule. Did you mean "term"?',
    ],
    ['<e> ::= x | <f>\n\n<f> ::= sin(<f>)', 'In line 3 of the grammar, <f> never ends.'],
    [
      '<e> ::= x | <f>\n<f> ::= z | <constant> * zz',
      'In line 2 of the grammar, a rule leads to "1 * zz", which is no formula. No variable "zz".',
    ],
  ])('%j is refused', (text, message) => expect(() => derivations({ grammar: text })(data)).toThrow(message));
});

describe('typed trees', () => {
  const signatures = { sin: 'angle -> number', add: ['number, number -> number', 'angle, angle -> angle'] };
  const RULES = {
    'sin angle': 'number',
    'add number number': 'number',
    'add angle angle': 'angle',
    'less number number': 'boolean',
    'not boolean': 'boolean',
    'if boolean number number': 'number',
  };
  const typeOf = (tree) =>
    cistron.fold(tree, {
      constant: () => 'number',
      variable: (index) => ['angle', 'number', 'boolean'][index],
      call: ({ name }, args) => RULES[[name, ...args].join(' ')],
    });
  const options = { functions: ['add', 'sin', 'less', 'not', 'if'], signatures, types: { x: 'angle' } };
  keeps(
    {
      samples: derived((limits) => typedTrees({ ...options, ...limits })),
      invariants: { ...coded, 'is well typed': (tree) => typeOf(tree) === 'number' },
    },
    derivationOperators,
  );

  test('comparisons and `if` mean what they say', () => {
    const { vocabulary } = typedTrees()(data);
    const f = cistron.asFunction(cistron.parse('if(or(less(x, z), not(on)), 7, greater(x, z))', vocabulary));
    expect(
      [
        [1, 1 + 1e-15, 1],
        [1, 1, 1],
        [2, 1, 1],
        [2, 1, 0],
      ].map(f),
    ).toEqual([7, 0, 1, 7]);
  });

  test.each([
    [{ result: 'colour' }, 'No tree has the type "colour".'],
    [{ signatures: { add: 'number -> number' } }, 'as in "number, number -> number"'],
    [{ types: { xx: 'angle' } }, 'There is no input "xx"'],
  ])('%j is refused', (faulty, message) => expect(() => typedTrees(faulty)(data)).toThrow(message));
});

describe('linear programs', () => {
  /** Runs every instruction, dead or not, on the first row. */
  function interpreted({ codes, numbers }, { registers, functions, problem: { inputs } }) {
    const held = Array(registers).fill(1);
    const read = (at) =>
      codes[at] & 3
        ? numbers[at] * (codes[at] & 1 ? 1 : inputs[(codes[at] >> 3) & 255].values[0])
        : held[codes[at] >> 2];
    for (let at = 0; at < codes.length; at += 4)
      held[codes[at + 1]] = functions[codes[at]].scalar(read(at + 2), read(at + 3));
    return held[0];
  }
  const [create, macro, removal] = [
    cistron.randomProgram(),
    cistron.macroMutation(),
    cistron.deadCodeRemoval(),
  ];
  const spaces = limited((limits) =>
    programs({ functions: ['add', 'mul', 'abs'], maxInstructions: 20, ...limits }),
  );
  const samples = grownSamples(spaces, create, cistron.oneOf(macro, cistron.microMutation()));
  const runs = (program, space) => interpreted(program, space) === outputs(program, columnsOf(data), 1)[0];
  keeps(
    { samples, invariants: { ...coded, 'computes what its instructions do': runs } },
    { create, mutations: [macro, cistron.microMutation(), removal], cross: cistron.segmentCrossover() },
  );

  test('removing dead code keeps the formula, and leaves no instruction that is not in it', () =>
    fc.assert(
      fc.property(samples(1), ({ space, genomes: [program] }) => {
        const lean = removal(program, contextFor(space));
        expect(format(lean)).toBe(format(program));
        expect(lean.codes.length / 4).toBeLessThanOrEqual(
          cistron.positions(lean, (node) => !cistron.isLeaf(node)).length,
        );
      }),
    ));
});

describe.each([
  [
    'real',
    semantics({ functions: ['add', 'mul'] })(data),
    cistron.geometricMutation(),
    cistron.geometricCrossover(),
  ],
  [
    'Boolean',
    cistron.builtIn.booleanGsgp().space(bits),
    cistron.booleanMutation(),
    cistron.booleanCrossover(),
  ],
])('%s semantic genomes', (_, space, mutation, cross) => {
  const create = cistron.randomSemantic();
  const samples = grownSamples(fc.constant(space), create, mutation);
  const { problem: own } = space.trees;
  const isMemo = ({ lineage, values }) =>
    `${outputs(new cistron.SemanticModel(lineage, 'y').expanded().tree, columnsOf(own), own.rows)}` ===
    `${values}`;
  keeps(
    {
      samples,
      invariants: { 'remembers the values of its full source': isMemo },
      show: ({ values }) => `${values}`,
    },
    { create, mutations: [mutation], cross },
  );

  test('a child lies between its parents, and is packed without their ancestry', () =>
    fc.assert(
      fc.property(samples(2), fc.nat(), ({ genomes: [root, donor] }, seed) => {
        const child = cross([root, donor], contextFor(space), new Random(seed));
        for (const [row, value] of child.values.entries())
          expect((value - root.values[row]) * (value - donor.values[row])).toBeLessThanOrEqual(
            1e-20 * (1 + value * value),
          );
        const kin = [{ genome: root }, { genome: donor }];
        const packed = space.pack([child], kin);
        expect(packed[1]).toEqual(Int32Array.of(0, 1));
        expect(space.unpack(packed, kin)).toEqual([child]);
      }),
      { numRuns: 30 },
    ));
});
