import { builtIn, builtInWorker, evolve, problem } from 'cistron';
import { lastValueFrom, map, toArray } from 'rxjs';
import { NO_DATA, publicTable } from '../data.js';

const SEARCHES = {
  'gp, not tuned': [builtIn.gp(), 300],
  'gp, constants tuned': [builtIn.gp({ iterations: 3 }), 40],
  fit: [builtIn.discovery(), 600],
};

export const title =
  "on Tower, the calling thread's busy time over that of one worker that does all the breeding, once both are warm";
export const obstacle = NO_DATA;

export async function* measure(scale) {
  const tower = problem(publicTable('classic', 'tower'), { target: 'target', train: [0, 3136] });
  for (const [name, [algorithm, generations]] of Object.entries(SEARCHES)) {
    const options = { problem: tower, worker: builtInWorker, threads: 1, offload: true };
    const run = evolve(algorithm, { ...options, generations: Math.ceil(generations * scale) });
    const clocks = await lastValueFrom(
      run.pipe(
        map(() => performance.eventLoopUtilization()),
        toArray(),
      ),
    );
    const { utilization } = performance.eventLoopUtilization(clocks.at(-1), clocks[clocks.length >> 1]);
    yield `${name.padEnd(22)}${(100 * utilization).toFixed(1)}%`;
  }
}
