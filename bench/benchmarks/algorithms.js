import { problem } from 'cistron';
import { linearRegression } from '../../dist/model/linear-regression.js';
import { scoreOf } from '../../dist/model/score.js';
import { cistron } from '../commands.js';
import { classic, NO_DATA } from '../data.js';
import { columnsIn } from '../tables.js';

const ALGORITHMS = 'discovery gp nsga2 osgp tinygp gmogp pareto-gp grammar linear gsgp ffx pge'.split(' ');
const PROBLEMS = 'concrete airfoil tower friedman2 poly10 pagie1 vladislavleva4 nikuradse'.split(' ');
const SECONDS = 4;

export const title = 'test R² of each `fit --algorithm` at an equal time limit, with seed 1';
export const obstacle = NO_DATA;

const row = (name, cells) => name.padEnd(11) + cells.map((cell) => cell.padStart(16)).join('');
const shown = (r2) => (r2 === null ? 'undefined' : r2 < 0 ? '<0' : r2.toFixed(3));

function linearR2({ dataset, target, train, test }) {
  const [known, fresh] = [train, test].map((rows) => problem(columnsIn(dataset), { target, train: rows }));
  return scoreOf(linearRegression(known)(fresh), fresh).r2;
}

export async function* measure(scale) {
  const problems = PROBLEMS.map(classic);
  yield row(`${SECONDS * scale} s`, PROBLEMS);
  yield row(
    'a plane',
    problems.map((flags) => shown(linearR2(flags))),
  );
  for (const algorithm of ALGORITHMS) {
    const cells = [];
    for (const { dataset, ...flags } of problems)
      cells.push(
        shown((await cistron(['fit', dataset], { ...flags, algorithm, timelimit: SECONDS * scale })).test.r2),
      );
    yield row(algorithm, cells);
  }
}
