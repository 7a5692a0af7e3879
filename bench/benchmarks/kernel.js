import { balanced, outputs, problem, Random, scalarOutputs, squaredError, trees } from 'cistron';
import { evaluatorFor } from '../../dist/evaluation/evaluator.js';
import { friedman } from '../friedman.js';
import { speedUp } from '../speed-up.js';

const ROWS = 5000;
const TREES = 100;
const SECONDS = 1;
const TARGET = 10;
const ARITHMETIC = ['add', 'sub', 'mul', 'div'];
const SETS = {
  arithmetic: ARITHMETIC,
  'with exp, log, sin, cos': [...ARITHMETIC, 'exp', 'log', 'sin', 'cos'],
};

export const title = `${TREES} random trees of 1 to 50 nodes on ${ROWS} rows, in node-rows per second`;

/** Only trees that are finite on every row, because scoring gives up early on the others. */
function finiteTrees(space, columns) {
  const random = new Random(1);
  const forest = [];
  while (forest.length < TREES) {
    const tree = balanced()({ space }, random);
    if (outputs(tree, columns, ROWS, 32).every(Number.isFinite)) forest.push(tree);
  }
  return forest;
}

function nodeRowsPerSecond(forest, seconds, run) {
  // The first pass warms up the compilers.
  for (const tree of forest) run(tree);
  const start = performance.now();
  let nodes = 0;
  do {
    for (const tree of forest) {
      run(tree);
      nodes += tree.nodes.length;
    }
  } while (performance.now() - start < 1000 * seconds);
  return (1000 * nodes * ROWS) / (performance.now() - start);
}

export function* measure(scale) {
  const data = problem(friedman(ROWS));
  const columns = data.inputs.map(({ values }) => values);
  const criterion = { loss: squaredError, scaled: true };

  for (const [name, functions] of Object.entries(SETS)) {
    const space = trees({ functions })(data);
    const forest = finiteTrees(space, columns);
    const rateOf = (run) => nodeRowsPerSecond(forest, SECONDS * scale, run);
    const line = (way, rate) => `${name.padEnd(25)}${way.padEnd(18)}${(rate / 1e9).toFixed(3).padStart(7)} G`;

    const scalar = rateOf((tree) => scalarOutputs(tree, columns, ROWS));
    yield line('scalarOutputs', scalar);
    for (const precision of [32, 64]) {
      const evaluator = evaluatorFor(data, precision);
      const ways = {
        // This copies its columns in and its values out, as `predict` does.
        outputs: (tree) => outputs(tree, columns, ROWS, precision),
        // This reads data that is laid out already and sums the error too, as a search does, but reuses nothing.
        score: (tree) => evaluator.score(tree, criterion),
      };
      for (const [way, run] of Object.entries(ways)) {
        const rate = rateOf(run);
        yield `${line(`${way}, ${precision} bits`, rate)} ${speedUp(rate / scalar, TARGET)}`;
      }
    }
  }
}
