import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { Queue, QueueEvents } from 'bullmq';
import { evolve, islands, problem } from 'cistron';
import { redisCluster } from 'cistron/cluster';
import { Redis } from 'ioredis';
import { lastValueFrom } from 'rxjs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { freePort, redisServer } from './redis-server.js';

const folder = mkdtempSync(join(tmpdir(), 'cistron-'));
const at = (name) => join(folder, name);
const PASSWORD = 'hush-hush';
const port = await freePort();
const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
const startRedis = () => redisServer(folder, { port, requirepass: PASSWORD, appendonly: 'yes' });
const children = new Set();
let server;
let redis;
let local;

function cistron(words, env = {}) {
  const child = spawn(process.execPath, ['dist/cli/bundle/main.js', ...words], {
    env: { ...process.env, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output))
    child[name].on('data', (text) => {
      output[name] += text;
    });
  children.add(child);
  return Object.assign(child, {
    output,
    ended: once(child, 'close').then(([status]) => ({ status, ...output })),
  });
}

const worker = (...words) => cistron(['worker', '--redis', url, '--threads=1', ...words]);
const FIT = ['fit', at('table.csv'), '--islands=3', '--generations=80', '--json'];
const fitting = (...words) => cistron([...FIT, '--redis', url, ...words]);
const until = (read) => expect.poll(read, { timeout: 60_000, interval: 5 });
const active = () => redis.lrange('bull:cistron:active', 0, -1);
const keys = async () => (await redis.keys('*')).filter((key) => !key.endsWith('stalled-check'));
/** Job ids end in their number, and an epoch has three. */
const reaches = (job) =>
  until(async () => (await active()).some((id) => Number(id.split('-').at(-1)) >= job)).toBe(true);

async function resultOf(run) {
  const { status, stdout, stderr } = await run.ended;
  expect(status, stderr).toBe(0);
  const { seconds: _, resumedFrom: __, ...result } = JSON.parse(stdout);
  return result;
}

async function kill(child) {
  child.kill('SIGKILL');
  await once(child, 'exit');
}

beforeAll(async () => {
  server = await startRedis();
  redis = new Redis(url, { maxRetriesPerRequest: null }).on('error', () => {});
  const rows = Array.from({ length: 400 }, (_, row) => [
    row / 50,
    (row * row) % 17,
    Math.sqrt(row) * Math.tanh(Math.sin(row * row)),
  ]);
  writeFileSync(at('table.csv'), ['a,b,y', ...rows].join('\n'));
  writeFileSync(
    at('own.mjs'),
    `import { builtIn, serve } from ${JSON.stringify(import.meta.resolve('cistron'))};
     export const searches = serve({ gp: () => builtIn.tinygp({ populationSize: 30 }) });
     export const bowl = ({ x }) => (x - 0.3) ** 2;`,
  );
  local = await resultOf(cistron(FIT));
}, 60_000);

afterEach(async () => {
  for (const child of children) child.kill('SIGKILL');
  await Promise.all([...children].map(({ ended }) => ended));
  children.clear();
  await redis.flushall();
});

afterAll(async () => {
  redis.disconnect();
  await kill(server);
  rmSync(folder, { recursive: true });
});

test('two runs share one Redis, give the local result, say what they wait for, and leave no key or password behind', async () => {
  const runs = [
    fitting('--report', at('report.html'), '--checkpoint-file', at('whole.json')),
    cistron([...FIT, '--redis'], { REDIS_URL: url }),
  ];
  await until(() => runs[0].output.stderr).toContain('Waiting for a worker');
  const workers = [worker(), worker()];
  for (const run of runs) expect(await resultOf(run)).toEqual(local);
  await until(keys).toEqual([]);
  const written = [...runs, ...workers].map(({ output }) => output.stdout + output.stderr);
  expect(
    [...written, ...['report.html', 'whole.json'].map((name) => readFileSync(at(name), 'utf8'))].join(),
  ).not.toContain(PASSWORD);
});

test('so it does when two workers are killed in the middle of one job', async () => {
  const run = fitting();
  const first = worker();
  await reaches(6);
  first.kill('SIGSTOP');
  const [job] = await active();
  await kill(first);
  const second = worker();
  await until(async () => Number(await redis.hget(`bull:cistron:${job}`, 'ats')) > 1).toBe(true);
  await kill(second);
  worker();
  expect(await resultOf(run)).toEqual(local);
});

test('and when Redis restarts', async () => {
  const run = fitting();
  worker();
  await reaches(9);
  await kill(server);
  await until(() => run.output.stderr).toContain('Lost Redis');
  server = await startRedis();
  expect(await resultOf(run)).toEqual(local);
});

test('and when Redis forgets everything, and a worker leaves', async () => {
  const run = fitting();
  const leaving = worker();
  await reaches(6);
  await redis.flushall();
  await reaches(15);
  leaving.kill('SIGTERM');
  worker();
  expect([(await leaving.ended).status, await resultOf(run)]).toEqual([143, local]);
});

test('and when the coordinator is killed and resumed', async () => {
  const saving = ['--checkpoint-file', at('run.json'), '--checkpoint-interval=10'];
  const killed = fitting(...saving);
  worker();
  await reaches(12);
  await kill(killed);
  const resumed = fitting(...saving, '--resume', at('run.json'));
  expect(await resultOf(resumed)).toEqual(local);
  expect(JSON.parse(resumed.output.stdout).resumedFrom).toBeGreaterThanOrEqual(30);
  for (const key of await redis.keys('cistron:*')) expect(await redis.ttl(key)).toBeGreaterThan(0);
});

test('Ctrl-C gives the best so far, ends the job that has begun, and removes the keys', async () => {
  const run = fitting('--generations=1e6', '--migration-interval=1e6');
  worker();
  await reaches(3);
  run.kill('SIGINT');
  const { status, stdout } = await run.ended;
  expect([status, JSON.parse(stdout).stopReason]).toEqual([130, 'aborted']);
  await until(keys).toEqual([]);
});

test('experiments and tuners give their local results, with only the modules that a worker was given', async () => {
  const own = { name: 'own', module: 'own.mjs', algorithm: 'gp' };
  const plans = {
    experiment: {
      problems: ['nguyen-1'],
      configurations: [{ algorithm: 'tinygp' }, own],
      seeds: 3,
      budget: { evaluations: 600 },
    },
    tune: { module: 'own.mjs', function: 'bowl', parameters: { x: { low: 0, high: 1 } }, runs: 26 },
  };
  const run = (command, out, ...words) =>
    cistron([command, at(`${command}.json`), '--out', at(out), '--json', ...words]).ended;
  for (const [command, plan] of Object.entries(plans))
    writeFileSync(at(`${command}.json`), JSON.stringify(plan));
  writeFileSync(at('stale.mjs'), readFileSync(at('own.mjs'), 'utf8').replace('30', '20'));
  worker(at('stale.mjs'));
  const waiting = cistron(['experiment', at('experiment.json'), '--out', at('waiting'), '--redis', url]);
  await until(() => waiting.output.stderr).toContain('Waiting for a worker that has own.mjs');
  worker(at('own.mjs'));
  for (const command of Object.keys(plans)) {
    const results = await Promise.all([
      run(command, `${command}-here`),
      run(command, `${command}-there`, '--redis', url),
    ]);
    const [here, there] = results.map(({ stdout }) =>
      JSON.parse(stdout, (name, value) => (name === 'seconds' ? 0 : value)),
    );
    expect(there).toEqual(here);
    expect(existsSync(at(`${command}-there/report.html`))).toBe(true);
  }

  const module = pathToFileURL(at('own.mjs'));
  const algorithm = islands((await import(module)).searches.gp());
  const options = { problem: problem({ x: [1, 2, 3, 5], y: [3, 1, 4, 1] }), generations: 20 };
  const [here, there] = await Promise.all(
    [{}, { worker: module, cluster: redisCluster(url) }].map((more) =>
      lastValueFrom(evolve(algorithm, { ...options, ...more })),
    ),
  );
  expect([there.best.id, there.evaluations]).toEqual([here.best.id, here.evaluations]);
});

test('a worker refuses another version and a damaged job, and follows no path', async () => {
  worker(at('own.mjs'));
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const [queue, events] = [
    new Queue('cistron', { connection: redis }),
    new QueueEvents('cistron', { connection: redis, lastEventId: '0' }),
  ];
  const job = {
    version,
    run: 'r',
    data: createHash('sha256').update(serialize({})).digest('hex'),
    task: serialize({
      kind: 'call',
      name: 'bowl',
      setting: { x: 1 },
      seed: 1,
      module: `${pathToFileURL(at('own.mjs'))}`,
    }).toString('base64'),
  };
  await redis.hset('cistron:run:r', job.data, serialize({}));
  const replies = [];
  for (const data of [{ ...job, version: '0.0.1' }, { ...job, task: 1 }, job])
    replies.push(await (await queue.add('call', data)).waitUntilFinished(events));
  await events.close();
  expect(replies.map((reply) => reply.refused ?? deserialize(Buffer.from(reply, 'base64')).error)).toEqual(
    ['refuses jobs from "0.0.1"', 'damaged', '"module" must be a string'].map((text) =>
      expect.stringContaining(text),
    ),
  );
});

test.each([
  [
    async () => ['--redis', `redis://:${PASSWORD}@127.0.0.1:${await freePort()}`],
    'Cannot reach Redis at redis://127.0.0.1',
  ],
  [() => ['--redis', url.replace(PASSWORD, `${PASSWORD}-not`)], 'WRONGPASS'],
  [() => ['--redis', `:${PASSWORD}@127.0.0.1`], 'must have the form'],
  [() => ['--redis', url.replace(PASSWORD, `${PASSWORD}%z`)], 'Percent-encode'],
  [() => [`--reddis=${url}`], 'unknown option'],
])('a bad address is explained without its password %#', async (words, message) => {
  for (const command of [FIT, ['worker']]) {
    const { status, stderr } = await cistron([...command, ...(await words())]).ended;
    expect([status, stderr, stderr.includes(PASSWORD)]).toEqual([2, expect.stringContaining(message), false]);
  }
});

test('TLS works with a certificate that Node trusts, and only then', async () => {
  const [key, certificate, tlsPort] = [at('key.pem'), at('certificate.pem'), await freePort()];
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', certificate, ...subject],
    { stdio: 'ignore' },
  );
  const secure = await redisServer(folder, {
    port: 0,
    'tls-port': tlsPort,
    'tls-cert-file': certificate,
    'tls-key-file': key,
    'tls-auth-clients': 'no',
  });
  children.add(secure);
  const env = { REDIS_URL: `rediss://127.0.0.1:${tlsPort}` };
  expect((await cistron(['worker'], env).ended).stderr).toContain('certificate');
  const trusting = { ...env, NODE_EXTRA_CA_CERTS: certificate };
  cistron(['worker'], trusting);
  expect(await resultOf(cistron([...FIT, '--redis'], trusting))).toEqual(local);
});
