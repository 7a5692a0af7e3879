import { Classifier, exportFormula, fitSemantic, Model, parse, vocabulary } from 'cistron';
import katex from 'katex';
import { expect, test } from 'vitest';
import { consumers } from './consumers.js';

const NAMES = ['x', 'z'];
const ROWS = [
  [-2, 1],
  [0.5, 3],
  [3, -1],
  [null, 1],
];
const LANGUAGES = Object.keys(consumers).filter((language) => language !== 'sympy');
const exported = (model, language) =>
  consumers[language]([exportFormula(model, language.split(' ')[0])], NAMES, ROWS)[0];
const modelOf = (odds) => new Model(parse(`1 / (1 + exp(-(${odds})))`, vocabulary(NAMES)), 'p');

// The consumers read numbers, and C gives a class's place.
const two = new Classifier('kind', { classes: [0, 1] }, [modelOf('x + z')]);
const three = new Classifier('kind', { classes: [0, 1, 2] }, ['-x', 'z - 1', 'x'].map(modelOf));

test.each(LANGUAGES)('%s gives the likeliest label', (language) => {
  expect(exported(two, language)).toEqual([0, 1, 1, Number.NaN]);
  expect(exported(three, language)).toEqual([0, 1, 2, Number.NaN]);
});

test('SymPy and KaTeX read a classifier', () => {
  const source = exportFormula(three, 'sympy').replace(/Symbol\("(\d)"\)/g, '$1');
  expect(consumers.sympy([source], NAMES, ROWS.slice(0, 3), [[1, 1, 1]])).toEqual([[0, 1, 2]]);
  expect(katex.renderToString(exportFormula(three, 'latex'))).toContain('<math');
});

test.each(LANGUAGES)('%s computes the steps of a semantic model', async (language) => {
  const table = { x: [-2, 0, 1, 2, 4], z: [3, 1, -1, 2, 0], y: [3, 1, 4, 1, 5] };
  const { model } = await fitSemantic(table, { generations: 4, threads: 1 });
  const found = exported(model, language);
  for (const [row, [x, z]] of ROWS.slice(0, 3).entries())
    expect(found[row]).toBeCloseTo(model.predict({ x, z }), 9);
  expect(found[3]).toBeNaN();
});
