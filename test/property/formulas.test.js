import {
  apply,
  constant,
  format,
  InputError,
  parse,
  primitives,
  printedSize,
  scalarOutputs,
  variable,
  vocabulary,
} from 'cistron';
import { arbitraryTree, isWellFormed } from 'cistron/testing';
import * as fc from 'fast-check';
import * as math from 'mathjs/number';
import { describe, expect, test } from 'vitest';
import { fusedMultiplyAdd } from './fixtures/ternary.js';

const xyz = vocabulary(['x', 'y', 'z'], [fusedMultiplyAdd]);
const infixFunctions = xyz.functions.filter(({ infix, name }) => infix || name === 'square');
const awkward = fc.constantFrom(0, -0, 1, -1, 2, -2, 0.1, 1e21, -1e-7, 5e-324);
const finite = fc.oneof(awkward, fc.double({ noNaN: true, noDefaultInfinity: true }));
const anyNumber = fc.oneof(finite, fc.constantFrom(NaN, Infinity, -Infinity));
const treesOf = (values) =>
  fc.oneof(
    arbitraryTree({ vocabulary: xyz, values }),
    arbitraryTree({
      vocabulary: xyz,
      values,
      functions: infixFunctions,
      limits: { maxLength: 9, maxDepth: 9 },
    }),
  );
const valueAt = (tree, point) =>
  scalarOutputs(
    tree,
    point.map((value) => [value]),
    1,
  )[0];

describe('print and parse', () => {
  const columns = [
    [0.3, -1.7, 0, -0, 2, 1e200],
    [2.5, 3, -1, 0, -0.4, 1e-200],
    [-3, 0.7, 2, 1, 0, Infinity],
  ];

  test.each([
    ['moderate', undefined],
    ['any', anyNumber],
  ])('values survive bit for bit, with %s numbers', (_, values) =>
    fc.assert(
      fc.property(treesOf(values), (tree) => {
        expect([...scalarOutputs(parse(format(tree), xyz), columns, 6)]).toEqual([
          ...scalarOutputs(tree, columns, 6),
        ]);
      }),
      { numRuns: 1500 },
    ),
  );

  test('the text that was parsed once is printed the same ever after', () =>
    fc.assert(
      fc.property(treesOf(finite), (tree) => {
        const text = format(parse(format(tree), xyz));
        expect(format(parse(text, xyz))).toBe(text);
      }),
      { numRuns: 500 },
    ));

  test.each([
    ['(-2)^y', '(-2)^y', 4],
    ['-2^y', '-2^y', -4],
    ['-(x^2)', '-x^2', -9],
    ['-x^2', '-x^2', -9],
    ['(-x)^2', '(-x)^2', 9],
    ['x-(y-z)', 'x - (y - z)', 5],
    ['x-y-z', 'x - y - z', -3],
    ['x/(y*z)', 'x / (y * z)', 0.375],
    ['x/y*z', 'x / y * z', 6],
    ['(z^y)^x', '(z^y)^x', 4096],
    ['z^y^x', 'z^y^x', 65536],
    ['y^-y', 'y^(-y)', 0.25],
    ['x / (2*y)', 'x / (2 * y)', 0.75],
    ['(2*x)^2', '(2 * x)^2', 36],
    ['x + -2*y', 'x - 2 * y', -1],
    ['x - -y', 'x + y', 5],
    ['+x*-y', 'x * -y', -6],
    ['.5e1 + 2.', '5 + 2', 7],
    ['pow(x, y) + square(z)', 'x^y + z^2', 25],
  ])('%s prints as %s', (text, printed, value) => {
    const tree = parse(text, xyz);
    expect(format(tree)).toBe(printed);
    expect([valueAt(tree, [3, 2, 4]), valueAt(parse(printed, xyz), [3, 2, 4])]).toEqual([value, value]);
  });
});

describe('names', () => {
  function staysVariable(name) {
    const words = vocabulary([name, `${name}'`]);
    const [own, other] = words.variables;
    const sine = apply(primitives.sin, variable(words, own, 2));
    const tree = apply(
      primitives.sub,
      apply(primitives.mul, sine, variable(words, other, -1)),
      variable(words, own),
    );
    expect(valueAt(parse(format(tree), words), [0.5, 7])).toBe(Math.sin(1) * -7 - 0.5);
  }

  test.each([
    ...['N', 'E', 'I', 'S', 'gamma', 'lambda', 'pi', 'sin', 'humidity_%', 'mass (kg)', 'a-b', '2nd', 'Δt'],
    ...['', ' ', '`', 'a``b', '1e3', '-x', 'NaN', 'Infinity', '__proto__', 'constructor', 'a\nb', '𝑥'],
  ])('%j stays a variable', staysVariable);

  test('so does any text', () =>
    fc.assert(fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), staysVariable), {
      numRuns: 500,
    }));

  test('a bare pi is the number, beside a column of that name too', () => {
    expect(valueAt(parse('pi + `pi`', vocabulary(['pi'])), [1])).toBe(Math.PI + 1);
  });
});

describe('mathjs, as an independent reader', () => {
  const functions = {
    ...Object.fromEntries(Object.getOwnPropertyNames(Math).map((name) => [name, Math[name]])),
    fmin: Math.min,
    fmax: Math.max,
    aq: (a, b) => a / Math.sqrt(1 + b * b),
    powabs: (a, b) => Math.abs(a) ** b,
    logabs: (a) => Math.log(Math.abs(a)),
    sqrtabs: (a) => Math.sqrt(Math.abs(a)),
    fma: (a, b, c) => a * b + c,
  };
  const operators = {
    add: (a, b) => a + b,
    subtract: (a, b) => a - b,
    multiply: (a, b) => a * b,
    divide: (a, b) => a / b,
    pow: (a, b) => a ** b,
    unaryMinus: (a) => -a,
    unaryPlus: (a) => a,
  };
  /** Its syntax tree in IEEE arithmetic: its own functions round near-integers and special-case infinities. */
  function computed(node, scope) {
    if (node.isParenthesisNode) return computed(node.content, scope);
    if (node.isConstantNode) return node.value;
    if (node.isSymbolNode) return scope[node.name];
    const args = node.args.map((arg) => computed(arg, scope));
    return (node.isOperatorNode ? operators[node.fn] : functions[node.fn.name])(...args);
  }
  const scope = { x: 0.7, y: -2, z: 3 };
  const ours = (tree) => valueAt(tree, Object.values(scope));

  test('reads what we print as the same function', () =>
    fc.assert(
      fc.property(treesOf(fc.oneof(awkward, fc.integer({ min: -9, max: 9 }))), (tree) => {
        expect(computed(math.parse(format(tree)), scope)).toBe(ours(tree));
      }),
      { numRuns: 1000 },
    ));

  test('agrees on precedence in text with few brackets', async () => {
    const { text } = fc.letrec((tie) => ({
      text: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('x', 'y', 'z', '2', '3', '0.5'),
        fc.tuple(tie('text'), fc.constantFrom(...'+-*/^'), tie('text')).map((parts) => parts.join(' ')),
        fc.tuple(tie('text'), fc.constantFrom(...'+-*/^'), tie('text')).map((parts) => parts.join('')),
        fc
          .tuple(fc.constantFrom('-#', '+#', '(#)', 'sin(#)'), tie('text'))
          .map(([form, inner]) => form.replace('#', inner)),
      ),
    }));
    await fc.assert(
      fc.property(text, (formula) => {
        expect(ours(parse(formula, xyz))).toBe(computed(math.parse(formula), scope));
      }),
      { numRuns: 1000 },
    );
  });

  test('evaluates a printed formula to our value', () => {
    const tree = parse('-x^2 / (3 - y) + sqrt(abs(y)) * log(z) - 2^-x', xyz);
    expect(math.evaluate(format(tree), scope)).toBeCloseTo(ours(tree), 14);
  });

  test('counts as many symbols as printedSize', () =>
    fc.assert(
      fc.property(treesOf(anyNumber), (tree) => {
        const symbols = math
          .parse(format(tree))
          .filter((node, path) => !node.isParenthesisNode && node.fn !== 'unaryMinus' && path !== 'fn');
        expect(printedSize(tree)).toBe(symbols.length);
      }),
      { numRuns: 1000 },
    ));
});

describe('bad text', () => {
  function parsesOrIsRefused(text) {
    let tree;
    try {
      tree = parse(text, xyz);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return;
    }
    expect(isWellFormed(tree)).toBe(true);
  }

  test('any text parses or gets an InputError', async () => {
    const pieces = fc.constantFrom(
      ...'xy()+-*/^,`. 12e',
      'sin(',
      'fma(',
      'pi',
      '1e999',
      'toString(',
      '__proto__',
    );
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.string({ unit: pieces }),
      fc.string({ unit: pieces, maxLength: 4 }),
    );
    await fc.assert(fc.property(text, parsesOrIsRefused), { numRuns: 5000 });
  });

  test.each([
    ['brackets', `${'('.repeat(50_000)}x${')'.repeat(50_000)}`],
    ['calls', `${'sin('.repeat(50_000)}x${')'.repeat(50_000)}`],
    ['signs', `${'-'.repeat(50_000)}x`],
    ['powers', `${'x^'.repeat(50_000)}x`],
    ['terms', `${'x+'.repeat(9000)}x`],
    ['arguments', `sin(${'1,'.repeat(200_000)}1)`],
    ['backticks', '`'.repeat(200_001)],
    ['digits', '9'.repeat(200_000)],
  ])('so does a flood of %s', (_, text) => parsesOrIsRefused(text));

  test('the deepest tree that a space allows parses back', () => {
    let tree = constant(xyz, 1);
    for (let level = 1; level < 1000; level++) tree = apply(primitives.sub, variable(xyz, 'x'), tree);
    expect(parse(format(tree), xyz).nodes).toEqual(tree.nodes);
  });

  test.each([
    ['', 'Expected a number, a name or "(" but found the end at character 1'],
    ['(x + 1', 'Expected ")" but found the end at character 7'],
    ['2 x', 'Expected an operator but found "x" at character 3'],
    ['sine(x)', /Unknown function "sine".*Did you mean "sin/],
    ['X + 1', 'No variable "X". Did you mean "x"?'],
    ['sin(x, y)', 'The function "sin" takes 1 argument, not 2.'],
    ['x % 2', 'Unexpected "%" at character 3'],
    ['`x', 'Nothing closes the backtick'],
    ['x + 1e999', 'The number "1e999" is too large at character 5'],
  ])('%j is explained', (text, message) => expect(() => parse(text, xyz)).toThrow(message));
});
