import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const printedBy = async (...words) =>
  (await promisify(execFile)(process.execPath, words, { timeout: 50_000, killSignal: 'SIGKILL' })).stdout;

const figures = (text, pattern) => [...text.matchAll(pattern)].map(([, figure]) => Number(figure));

test("the manual's model explains most of Poly-10", async () => {
  const [r2] = figures(await printedBy('examples/poly-10.js'), /test R² (\S+)/g);
  expect(r2).toBeGreaterThan(0.75);
});

test('a custom operator finds the law, and the same one on any number of threads', async () => {
  const main = 'examples/dist/custom-model/main.js';
  const [alone, threaded] = await Promise.all([printedBy(main, '1'), printedBy(main, '3')]);
  expect(threaded).toBe(alone);
  expect(alone).toMatch(/^rate = .*\//);
  expect(figures(alone, /test R² (\S+)/g)[0]).toBeGreaterThan(0.9999);
});

test('a stream shows progress, and its process ends once it is cancelled', async () => {
  const printed = await printedBy('examples/progress.js');
  const r2s = figures(printed, /R² (\S+)/g);
  expect(r2s.length).toBeGreaterThan(1);
  expect(r2s.findIndex((r2) => r2 >= 0.999)).toBe(r2s.length - 1);
  expect(printed).toMatch(/Cancelled\.\n$/);
});

test('a faulty mutation is caught and shrunk to a formula, and the mended one passes', async () => {
  const [faulty, mended] = (await printedBy('examples/faulty-mutation.js')).split('The mended mutation');
  expect(faulty.match(/FAILS .*/g)).toEqual(['FAILS keeps the limits']);
  expect(faulty).toMatch(/for \S.{0,15} with maxDepth 2\n.*it returned \S/);
  expect(mended).toMatch(/^(\n {2}ok .*)+\n$/);
});

test.each([
  ['grammar', /0\.00024 \* \(0\.000375 \* log\(ohms\)\^2 \+ 1\) \* log\(ohms\) \+ 0\.0011/],
  ['piecewise', /if\(less\(2\.4\d+, pressure\).*\nR² 1\.000000/],
  ['linear', /volume = width \* height \* depth\n/],
  ['parity', /^R² 1 in/],
  ['pole', /lasts 1000 of 1000/],
])('genomes/%s.js finds its answer', async (name, answer) => {
  expect(await printedBy(`examples/genomes/${name}.js`)).toMatch(answer);
});
