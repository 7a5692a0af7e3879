import { writeFileSync } from 'node:fs';
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { cistron, NO_OPERON, operon } from '../commands.js';
import { classic, NO_DATA } from '../data.js';

const CHART = new URL('../../docs/quality-against-time.svg', import.meta.url);
const PROBLEMS = ['tower', 'airfoil', 'concrete', 'vladislavleva4'];
const OUR_SECONDS = [0.6, 1, 2, 5];
const THEIR_SECONDS = [0.6, 1, 2, 5, 10, 20];
const EXTRA = 'exp,log,sin,cos,sqrt,square,tanh';
const sized = (size) => ({ iterations: 2, 'population-size': size, 'pool-size': size });
const SETTINGS = [{}, { iterations: 4 }, sized(200), { ...sized(500), 'transposition-cache': true }];

export const title =
  "test R² against time, of `fit` and of Operon's best of four settings; it redraws the docs' chart";
export const obstacle = NO_OPERON ?? NO_DATA;

function chartOf(points) {
  const line = {
    x: 'seconds',
    y: (point) => Math.min(Math.max(1 - point.r2, 1e-4), 1),
    fx: 'name',
    stroke: 'program',
  };
  const chart = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: 900,
    height: 320,
    marginTop: 40,
    marginBottom: 40,
    x: { type: 'log', label: 'seconds', ticks: [1, 2, 5, 10, 20], tickFormat: String, inset: 12 },
    y: {
      type: 'log',
      label: '1 − R² on the test rows (lower is better)',
      grid: true,
      insetBottom: 24,
      tickFormat: '~g',
    },
    fx: { label: null },
    marks: [
      Plot.frame({ stroke: '#ccc' }),
      Plot.line(points, { ...line, marker: 'dot' }),
      Plot.text(
        points,
        Plot.selectLast({
          ...line,
          z: 'program',
          stroke: null,
          fill: 'program',
          text: 'program',
          dy: 12,
          textAnchor: 'end',
        }),
      ),
    ],
  });
  chart.setAttribute('style', 'background: white; color: black; font-size: 12px');
  chart.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${chart.outerHTML}\n`;
}

export async function* measure(scale) {
  const points = [];
  for (const name of PROBLEMS) {
    const { dataset, ...rows } = classic(name);
    const shared = { ...rows, threads: 2, seed: 1 };
    for (const seconds of OUR_SECONDS) {
      const { test } = await cistron(['fit', dataset], {
        ...shared,
        symbols: `add,sub,mul,div,${EXTRA}`,
        timelimit: seconds,
      });
      points.push({ name, program: 'cistron', seconds, r2: test.r2 ?? 0 });
    }
    const runs = [];
    const endless = {
      generations: 1e7,
      evaluations: 1e12,
      timelimit: Math.ceil(THEIR_SECONDS.at(-1) * scale),
    };
    for (const setting of SETTINGS)
      runs.push(await operon('gp', { dataset, ...shared, ...endless, ...setting, 'enable-symbols': EXTRA }));
    for (const seconds of THEIR_SECONDS) {
      const scores = runs.map(({ history }) => history.findLast((row) => row.seconds <= seconds)?.r2 || 0);
      points.push({ name, program: 'Operon', seconds, r2: Math.max(...scores) });
    }
    for (const program of ['cistron', 'Operon']) {
      const own = points.filter((point) => point.name === name && point.program === program);
      yield `${name.padEnd(16)}${program.padEnd(9)}${own.map(({ seconds, r2 }) => `${seconds} s ${r2.toFixed(3)}`).join('   ')}`;
    }
  }
  if (scale >= 1) writeFileSync(CHART, chartOf(points));
}
