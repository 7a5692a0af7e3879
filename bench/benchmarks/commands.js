import { MAIN, timed } from '../commands.js';
import { generated, scratch, written } from '../tables.js';
import { tenfold } from '../tenfold.js';

export const title = 'whole commands, on a table and on one of ten times the rows';

const cistron = (...words) => timed(process.execPath, [MAIN, ...words]);
const MODEL = scratch('model.json');
const SEARCH = ['--evaluations=500', '--threads=1', '--quiet'];

const on = (wordsFor) => [
  'rows',
  20_000,
  (rows) => {
    const file = written(generated(rows));
    return () => cistron(...wordsFor(file));
  },
];

export async function* measure(scale) {
  await cistron('fit', written(generated(200)), ...SEARCH, '--out', MODEL);
  yield* tenfold(
    {
      fit: on((file) => ['fit', file, ...SEARCH]),
      'fit --report': on((file) => ['fit', file, ...SEARCH, '--report', scratch('report.html')]),
      'fit --out': on((file) => ['fit', file, ...SEARCH, '--out', scratch('other.json')]),
      refit: on((file) => ['refit', file, '--formula', 'a * x1 * x2 / (x3 + b * x4) + sin(x5)']),
      predict: on((file) => ['predict', MODEL, file]),
      'predict --keep --interval': on((file) => ['predict', MODEL, file, '--keep', 'x1', '--interval']),
      score: on((file) => ['score', MODEL, file]),
      ensemble: on((file) => ['ensemble', file, MODEL, '--out', scratch('ensemble.json')]),
    },
    scale,
  );
}
