import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { builtIn, evolve, islands, problem } from 'cistron';
import { redisCluster, startWorker } from 'cistron/cluster';
import { generate } from 'cistron/tuning';
import { Redis } from 'ioredis';
import { lastValueFrom, map, timeInterval, toArray } from 'rxjs';
import { freePort, redisServer } from '../../test/cluster/redis-server.js';
import { median } from '../statistics.js';

const EPOCHS = 60;
const ROUNDS = 4;

// Two runs of a second an epoch differ by more than the queue costs, so the epochs are made as short as they can be.
export const title =
  'what Redis on loopback adds to an epoch of one island: the median over epochs of one generation, less that on the calling thread';
export const obstacle = spawnSync('redis-server', ['--version']).error && 'it needs redis-server';

export async function* measure(scale) {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'cistron-')), await freePort()];
  const server = await redisServer(folder, { port });
  const url = `redis://127.0.0.1:${port}`;
  const redis = new Redis(url);
  const worker = await startWorker(url, { threads: 1, notify: () => {} });
  const data = problem(generate('friedman-1').train);
  async function counters() {
    const info = `${await redis.info('cpu')}${await redis.info('stats')}`;
    const total = (pattern) => info.matchAll(pattern).reduce((sum, [, value]) => sum + Number(value), 0);
    return {
      seconds: total(/used_cpu_(?:sys|user):(.*)/g),
      bytes: total(/total_net_(?:in|out)put_bytes:(.*)/g),
    };
  }

  for (const [name, algorithm] of Object.entries({ fit: builtIn.discovery(), gp: builtIn.gp() })) {
    const generations = Math.ceil(EPOCHS * scale);
    const epochs = (cluster) =>
      lastValueFrom(
        evolve(islands(algorithm, { count: 1, interval: 1 }), { problem: data, generations, cluster }).pipe(
          timeInterval(),
          map(({ interval }) => interval),
          toArray(),
        ),
      );
    const added = [];
    const before = await counters();
    for (let round = 0; round < ROUNDS; round++) {
      const [local, queued] = [await epochs(), await epochs(redisCluster(url))];
      // The first round warms up the compilers.
      if (round > 0) added.push(...queued.map((milliseconds, at) => milliseconds - local[at]));
    }
    const after = await counters();
    const perJob = (field) => (after[field] - before[field]) / (ROUNDS * (generations + 1));
    yield `${name.padEnd(5)}${median(added).toFixed(1)} ms, or ${(median(added) / 10).toFixed(1)}% of a second; ` +
      `a job moves ${(perJob('bytes') / 1000).toFixed(0)} kB and takes Redis ${(1000 * perJob('seconds')).toFixed(1)} ms`;
  }
  await worker.close();
  redis.disconnect();
  server.kill('SIGKILL');
  rmSync(folder, { recursive: true });
}
