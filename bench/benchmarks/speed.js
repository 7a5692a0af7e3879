import { cistron, NO_OPERON, operon } from '../commands.js';
import { classic, NO_DATA } from '../data.js';
import { speedUp } from '../speed-up.js';
import { geometricMean, median } from '../statistics.js';
import { generated, written } from '../tables.js';

const SEEDS = 3;
const FUNCTIONS = { 'enable-symbols': 'exp,log,sin,cos' };
const CASES = [
  ['poly10', { generations: 1000, threads: 1 }],
  ['friedman2', { generations: 300, threads: 1 }],
  ['friedman2', { generations: 500, threads: 2 }],
  ['tower', { generations: 200, threads: 1, ...FUNCTIONS }],
  ['concrete', { generations: 1000, threads: 2, ...FUNCTIONS }],
  ['large', { generations: 30, threads: 2 }],
  ['concrete', { generations: 40, threads: 1, iterations: 4 }],
  ['tower', { generations: 30, threads: 2, iterations: 4 }],
  ['airfoil', { generations: 40, threads: 1, iterations: 4, ...FUNCTIONS }],
];

export const title = "Operon's time over that of `cistron gp`, with the same flags, for the whole process";
export const obstacle = NO_OPERON ?? NO_DATA;

const large = () => ({
  dataset: written(generated(100_100)),
  target: 'y',
  train: '0:100000',
  test: '100000:100100',
});

/** Shorter trees are less work, and earn no credit. */
function ratio(theirs, ours) {
  const over = (field) => median(theirs.map((run) => run[field])) / median(ours.map((run) => run[field]));
  return over('wall') * Math.min(1, 1 / over('meanLength'));
}

export async function* measure(scale) {
  const ratios = { plain: [], tuned: [] };
  for (const [name, own] of CASES) {
    const generations = Math.ceil(own.generations * Math.min(scale, 1));
    const flags = { ...(name === 'large' ? large() : classic(name)), ...own, generations, evaluations: 1e9 };
    const [theirs, ours] = [[], []];
    for (let seed = 1; seed <= Math.ceil(SEEDS * scale); seed++) {
      theirs.push(await operon('gp', { ...flags, seed }));
      ours.push(await cistron(['gp'], { ...flags, seed }));
    }
    const compiled = await operon('gp', { ...flags, seed: 1, jit: true });
    ratios[own.iterations ? 'tuned' : 'plain'].push(ratio(theirs, ours));
    const setting = `${own['enable-symbols'] ?? 'arithmetic'}, ${own.iterations ?? 0} steps, ${own.threads} threads`;
    yield `${name.padEnd(11)}${setting.padEnd(38)}${speedUp(ratio(theirs, ours), 1)}, its JIT ${speedUp(ratio([compiled], ours), 1)}`;
  }
  yield `geometric mean, not tuned ${speedUp(geometricMean(ratios.plain), 2)}`;
  yield `geometric mean, tuned     ${speedUp(geometricMean(ratios.tuned), 4)}`;
}
