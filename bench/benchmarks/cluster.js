import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { builtIn, builtInWorker, evolve, islands, problem, stateCodec } from 'cistron';
import { redisCluster, startWorker } from 'cistron/cluster';
import { generate } from 'cistron/tuning';
import { Redis } from 'ioredis';
import { lastValueFrom, map, timeInterval, toArray } from 'rxjs';
import { freePort, redisServer } from '../../test/cluster/redis-server.js';
import { median } from '../statistics.js';

const ISLANDS = 2;
const EPOCHS = 8;

export const title = `${ISLANDS} islands with epochs of about a second, through Redis on loopback and on local threads, in turns`;
export const obstacle = spawnSync('redis-server', ['--version']).error && 'it needs redis-server';

export async function* measure(scale) {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'cistron-')), await freePort()];
  const server = await redisServer(folder, { port });
  const url = `redis://127.0.0.1:${port}`;
  const redis = new Redis(url);
  const worker = await startWorker(url, { threads: ISLANDS, notify: () => {} });
  const data = problem(generate('friedman-1').test);
  const redisSeconds = async () =>
    [...(await redis.info('cpu')).matchAll(/used_cpu_(?:sys|user):(.*)/g)].reduce(
      (sum, [, seconds]) => sum + Number(seconds),
      0,
    );

  for (const [name, algorithm] of Object.entries({ fit: builtIn.discovery(), gp: builtIn.gp() })) {
    const epochs = (interval, count, options) =>
      lastValueFrom(
        evolve(islands(algorithm, { count: ISLANDS, interval }), {
          problem: data,
          generations: count * interval,
          worker: builtInWorker,
          ...options,
        }).pipe(
          timeInterval(),
          map(({ value, interval: milliseconds }) => ({ state: value.islands[0], milliseconds })),
          toArray(),
        ),
      );
    const interval = Math.round(20_000 / (await epochs(20, 4)).at(-1).milliseconds);
    const times = { local: [], cluster: [] };
    const before = await redisSeconds();
    const count = Math.ceil(EPOCHS * scale) + 2;
    let state;
    for (const place of ['local', 'cluster', 'cluster', 'local', 'local', 'cluster']) {
      const run = await epochs(interval, count, place === 'cluster' ? { cluster: redisCluster(url) } : {});
      // The first epochs start the threads and compile their code.
      times[place].push(
        run.slice(3).reduce((sum, { milliseconds }) => sum + milliseconds, 0) / (run.length - 3),
      );
      ({ state } = run.at(-1));
    }
    const [local, cluster] = Object.values(times).map(median);
    const bytes = JSON.stringify(stateCodec(algorithm.space(data)).encode(state)).length;
    const perJob = (1000 * ((await redisSeconds()) - before)) / (3 * ISLANDS * (count + 1));
    yield `${name.padEnd(5)}an epoch takes ${cluster.toFixed(0)} ms, and ${local.toFixed(0)} ms locally: ${(100 * (cluster / local - 1)).toFixed(1)}% more; ` +
      `a state is ${(bytes / 1000).toFixed(0)} kB, and a job takes Redis ${perJob.toFixed(1)} ms`;
  }
  await worker.close();
  redis.disconnect();
  server.kill('SIGKILL');
  rmSync(folder, { recursive: true });
}
