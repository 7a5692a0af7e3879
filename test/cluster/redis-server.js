import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** A server of our own on loopback, with its files in `folder`, once it is ready. */
export async function redisServer(folder, settings) {
  const flags = Object.entries({ bind: '127.0.0.1', dir: folder, save: '', ...settings }).flatMap(
    ([name, value]) => [`--${name}`, `${value}`],
  );
  const server = spawn('redis-server', flags);
  await new Promise((ready, fail) =>
    server
      .on('error', fail)
      .on('exit', fail)
      .stdout.on('data', (text) => /Ready to accept/.test(text) && ready()),
  );
  return server;
}
