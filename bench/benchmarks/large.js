import { fitStream, Model, parse, vocabulary } from 'cistron';
import { firstValueFrom, map } from 'rxjs';
import { cistron } from '../commands.js';
import { speedUp } from '../speed-up.js';
import { generated, written } from '../tables.js';

const BY_HAND = {
  '2.5 * x1 - 0.3 * x2 + 1': ({ x1, x2 }, out) => {
    for (let row = 0; row < out.length; row++) out[row] = 2.5 * x1[row] - 0.3 * x2[row] + 1;
  },
  'x1 * x2 / (x3 + x4) + sin(x5)': ({ x1, x2, x3, x4, x5 }, out) => {
    for (let row = 0; row < out.length; row++)
      out[row] = (x1[row] * x2[row]) / (x3[row] + x4[row]) + Math.sin(x5[row]);
  },
};

export const title = 'a million rows by ten columns';

function quickest(work) {
  const times = Array.from({ length: 15 }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.min(...times);
}

export async function* measure(scale) {
  const rows = Math.ceil(1e6 * scale);
  const table = generated(rows, 9);
  const start = performance.now();
  await firstValueFrom(fitStream(table).pipe(map(({ best }) => best.formula)));
  yield `a first model, from columns in memory   ${((performance.now() - start) / 1000).toFixed(2)} s`;
  for (const [formula, loop] of Object.entries(BY_HAND)) {
    const model = new Model(parse(formula, vocabulary(Object.keys(table))), 'y');
    const ratio = quickest(() => loop(table, new Float64Array(rows))) / quickest(() => model.predict(table));
    yield `predict over a loop, ${formula.padEnd(30)}${speedUp(ratio, 1)}`;
  }
  const file = written(table);
  for (const threads of [2, 16]) {
    const { wall, megabytes, train } = await cistron(
      ['fit', file],
      { threads, evaluations: 100_000 },
      { memory: true },
    );
    yield `fit from CSV on ${String(threads).padStart(2)} threads   ${wall.toFixed(1)} s, ${megabytes.toFixed(0)} MB, R² ${train.r2.toFixed(4)}`;
  }
}
