import { cistron, NO_OPERON, operon } from '../commands.js';
import { classic, NO_DATA } from '../data.js';
import { median, rankScore } from '../statistics.js';

const SEEDS = 20;
/** One-sided, at the 5% level. */
const SIGNIFICANT = -1.645;
const SHARED = { 'population-size': 500, 'pool-size': 500, evaluations: 30_000, threads: 1 };
const SETTINGS = {
  basic: ['gp', {}],
  'offspring selection': ['gp', { 'offspring-generator': 'os:100:1' }],
  'NSGA-II': ['nsgp', {}],
};

export const title = `median training R² of cistron and Operon with the same flags, over ${SEEDS} seeds`;
export const obstacle = NO_OPERON ?? NO_DATA;

export async function* measure(scale) {
  for (const name of ['poly10', 'tower', 'friedman2']) {
    for (const [setting, [command, own]] of Object.entries(SETTINGS)) {
      const runs = [];
      for (let seed = 1; seed <= SEEDS * scale; seed++) {
        const flags = { ...classic(name), ...SHARED, ...own, seed };
        runs.push(await Promise.all([cistron([command], flags), operon(command, flags)]));
      }
      const [ours, theirs] = [0, 1].map((side) => runs.map((pair) => pair[side].train.r2));
      const z = rankScore(ours, theirs);
      const medians = [ours, theirs].map((scores) => median(scores).toFixed(3)).join('  ');
      yield `${name.padEnd(11)}${setting.padEnd(21)}${medians}  z ${z.toFixed(2).padStart(5)}${z < SIGNIFICANT ? '  WORSE' : ''}`;
    }
  }
}
