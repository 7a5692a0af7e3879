import { defineFunction, exportFormula, fold, format, outputs, parse, primitives, vocabulary } from 'cistron';
import { arbitraryTree } from 'cistron/testing';
import * as fc from 'fast-check';
import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { consumers } from './consumers.js';

const words = vocabulary(['x', 'y', 'z'], [defineFunction('blend(a, b) = (a - 2 * b) / (1 + a^2)')]);
const ROWS = [
  [0.37, 1.91, 0.83],
  [-0.61, 2.3, -1.7],
  [-2.9, -0.43, 4.1],
  [7, 2, -3],
  [-8, 3, 1],
  [0, -2, 5],
  [null, 0, 1.3],
];

const TRAPS = `(-2)^y; -(x^2); (-x)^2; -x^y; x-(y-z); x/(y*z); (x^y)^z; x^y^z; x^-2; x - -y; -(-x); x * -y; -(x + y);
  x / y; 1 / 2 * x; floor(x) / ceil(y); x^3; x^(1/3); (-8)^(1/3) + x; 1 / 0 + x; x^0; 1^sqrt(x); fmin(sqrt(x), y);
  fmax(y, log(x)); sqrt(abs(x)) + log(abs(x) + 1); 6.674e-11 * x / 1e21; 1e-7^y; (x / y)^2; pi * x; -2.5; 1 / cbrt(x - y)`;
const formulas = [
  ...TRAPS.split(';'),
  ...words.functions.map(({ name, arity }) => `${name}(${words.variables.slice(0, arity)})`),
].map((text) => parse(text, words));
const trees = [
  ...formulas,
  ...(await fc.sample(arbitraryTree({ vocabulary: words, limits: { maxLength: 14, maxDepth: 6 } }), {
    numRuns: 250,
  })),
];

const NAMES = [
  ...'N E I S gamma lambda pi sin row x np __proto__ constructor humidity_% a-b 2nd Δt 😀 =1+1 */ ??/ $1 $& --'.split(
    ' ',
  ),
  ...[
    'mass (kg)',
    'say "hi"',
    "it's",
    'two\nlines',
    'back\\',
    '`$x`',
    '}{^~#',
    '</script>',
    'a\u2028b',
    'w'.repeat(300),
  ],
];
const named = vocabulary(NAMES);
const namedTrees = NAMES.map((name) => parse(`2 * \`${name.replaceAll('`', '``')}\``, named));

const columnsOf = (rows) => rows[0].map((_, at) => Float64Array.from(rows, (row) => row[at] ?? Number.NaN));
const isClose = (a, b, tolerance) =>
  Object.is(a, b) || a === b || Math.abs(a - b) <= tolerance * Math.min(Math.abs(a), Math.abs(b));

/** Every call in a tree on one row, with each result that may have been rounded off by the factor `error`. */
function trace(tree, row, error = () => 1) {
  const steps = [];
  let isMissing = false;
  const value = fold(tree, {
    constant: (value) => value,
    variable(index, weight) {
      isMissing ||= row[index] === null;
      return weight * (row[index] ?? Number.NaN);
    },
    call(primitive, args, at) {
      const isExact = /^(add|sub|mul|fmin|fmax|abs|floor|ceil)$/.test(primitive.name);
      const value = primitive.scalar(...args) * (isExact ? 1 : error(at));
      steps.push({ primitive, args, value });
      return value;
    },
  });
  return { value, steps, isMissing };
}

const ERRORS = [() => 1, () => 1 + 1e-14, () => 1 - 1e-14, (at) => 1 + 1e-14 * Math.sin(at)];
const isPower = ({ primitive }) => primitive === primitives.pow || primitive === primitives.powabs;
const isAllFinite = ({ value, args }) => [value, ...args].every(Number.isFinite);
const isInfinite = ({ value }) => Math.abs(value) === Infinity;

/** The differences that docs/exports.md lists: the steps on which a language need not agree. */
const EXEMPT = {
  // Read back, ln(1 + x) has lost the digits of a small x.
  latex: (step) => !isAllFinite(step) || (step.primitive === primitives.log1p && Math.abs(step.value) < 1e-4),
  sympy: (step) => !isAllFinite(step) || (isPower(step) && step.args[0] === 0),
  excel: (step) => isInfinite(step) || (isPower(step) && step.args[1] === 0 && !step.args[0]),
  sql: (step) => isInfinite(step) || (isPower(step) && step.args[1] === 0 && Number.isNaN(step.args[0])),
};

/** What `predict` gives on each row, or nothing where rounding decides it or the language is exempt. */
function expected(tree, language) {
  return Array.from(outputs(tree, columnsOf(ROWS), ROWS.length), (value, at) => {
    const { steps, isMissing } = trace(tree, ROWS[at]);
    if (isMissing) return ['sympy', 'latex'].includes(language) ? undefined : Number.NaN;
    const isStable = ERRORS.every((error) => isClose(trace(tree, ROWS[at], error).value, value, 1e-10));
    return isStable && !steps.some(EXEMPT[language] ?? (() => false)) ? value : undefined;
  });
}

describe.each(Object.entries(consumers))('%s', (title, consumer) => {
  const [language] = title.split(' ');
  const exported = (tree) => exportFormula({ tree, target: NAMES.join('') }, language);

  test('agrees with outputs on every function, on traps of precedence and on random trees', () => {
    const right = trees.map((tree) => expected(tree, language));
    const wanted = right.map((values) => values.map((value) => value !== undefined));
    const found = consumer(trees.map(exported), words.variables, ROWS, wanted);
    const faults = trees.flatMap((tree, at) =>
      right[at].flatMap((value, row) =>
        value === undefined || isClose(found[at][row], value, 1e-8)
          ? []
          : [`${format(tree)} on ${ROWS[row]} is ${value}, not ${found[at][row]}`],
      ),
    );
    expect(faults).toEqual([]);
    expect(right.flat().filter(Number.isFinite).length).toBeGreaterThan(0.5 * trees.length * ROWS.length);
  });

  test('finds each column, whatever its name', () => {
    const row = NAMES.map((_, at) => at + 1);
    const wanted = NAMES.map(() => [true]);
    expect(consumer(namedTrees.map(exported), NAMES, [row], wanted)).toEqual(row.map((value) => [2 * value]));
  });
});

test.each(['js', 'python', 'excel', 'sql', 'c'])(
  '%s rebuilds levels and booleans, and takes no word for 0',
  (language) => {
    const levels = ['a "b"', "it's", 'red'];
    const known = vocabulary([
      ...levels.map((level) => ({
        name: `c=${level}`,
        source: { kind: 'level', column: 'c', level, levels },
      })),
      { name: 'on', source: { kind: 'boolean', column: 'on' } },
      'x',
    ]);
    const source = exportFormula(
      { tree: parse("`c=it's` / (1 + `c=red`) + 10 * `c=red` + on / 2 + x", known), target: 'y' },
      language,
    );
    const rows = [
      ['red', true, 100],
      ["it's", false, 100],
      ['a "b"', true, 100],
      ['pink', true, 100],
      ['red', true, null],
    ];
    expect(consumers[language]([source], ['c', 'on', 'x'], rows)).toEqual([
      [110.5, 101, 100.5, Number.NaN, Number.NaN],
    ]);
  },
);

test('SQLite takes neither an empty cell nor a word for 0', () => {
  const source = exportFormula({ tree: parse('x + 1', words), target: 't' }, 'sql');
  expect(consumers.sql([source], ['x'], [[''], ['Bad'], ['1.5']])).toEqual([[Number.NaN, Number.NaN, 2.5]]);
});

test('a spreadsheet whose columns have moved gives no number', () => {
  const source = exportFormula({ tree: parse('x - y', words), target: 't' }, 'excel');
  expect(consumers.excel([source], ['y', 'x'], [[1, 2]])).toEqual([[Number.NaN]]);
});

test('SQLite refuses a table that lacks a column', () => {
  const source = exportFormula({ tree: parse('x - y', words), target: 't' }, 'sql');
  expect(() => consumers.sql([source], ['x'], [[1]])).toThrow('no such column');
});

describe('latex', () => {
  const exported = (tree) => exportFormula({ tree, target: 't' }, 'latex');
  const rendered = (tree, strict) => katex.renderToString(exported(tree), { output: 'mathml', strict });

  const READINGS = [
    [/^t = |\\right(\||\\rceil|\\rfloor)?|\\left(?=\()/g, ''],
    [
      /\\operatorname\{(?:arc(?=...\}))?(\w+)\}/g,
      (text, name) =>
        ({ ln: 'log', min: 'fmin', max: 'fmax' })[name] ?? (text.includes('arc') ? `a${name}` : name),
    ],
    [/\\left\|/g, 'abs'],
    [/\\left\\l|\\(?=sqrt\{|pi)/g, ''],
    [/\\sqrt\[3\]/g, 'cbrt'],
    [/\\cdot|\\times/g, '*'],
    [/\\infty/g, '(1/0)'],
    [/\\mathrm\{NaN\}/g, '(0/0)'],
    [/\\frac/g, 'div'],
    [/\}\{/g, ','],
    [/\{/g, '('],
    [/\}/g, ')'],
  ];
  const readBack = (text) =>
    parse(
      READINGS.reduce((read, [from, to]) => read.replace(from, to), text),
      words,
    );

  test('KaTeX sets every tree, and it reads back as the same function', () => {
    for (const tree of trees) {
      expect(rendered(tree, 'error')).toContain('<math');
      const found = outputs(readBack(exported(tree)), columnsOf(ROWS), ROWS.length);
      for (const [row, value] of expected(tree, 'latex').entries())
        if (value !== undefined) expect(isClose(found[row], value, 1e-8), exported(tree)).toBe(true);
    }
  });

  test.each(NAMES.map((name, at) => [name, namedTrees[at]]))('KaTeX shows the name %j', (name, tree) => {
    const ENTITIES = {
      '&amp;': '&',
      '&lt;': '<',
      '&gt;': '>',
      '&quot;': '"',
      '&#x27;': "'",
      '\u00a0': ' ',
      '’': "'",
      '‘': '`',
    };
    const shown = rendered(tree, 'ignore')
      .replace(/<annotation.*<\/annotation>|<[^>]*>/gs, '')
      .replace(/&[^;]*;|[\u00a0‘’]/g, (entity) => ENTITIES[entity]);
    expect(shown).toBe(`t=2⋅${name.replace('\n', '\\u000a').replace('\u2028', '\\u2028')}`);
  });
});
