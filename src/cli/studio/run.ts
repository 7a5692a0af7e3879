import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { causeOf } from '../../validation/file-errors.js';
import { InputError } from '../../validation/input-error.js';
import { print } from '../terminal.js';
import { SITE } from './site.js';

const LOOPBACK = '127.0.0.1';
const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
};
/** The page has its own policy, but a worker takes its from a header. */
const WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";

export async function run({ port = 0 }: { port?: number }): Promise<void> {
  decode(wholeNumber(0, 65_535), port, '--port');
  // No request ever reaches the file system.
  const files = new Map(readdirSync(SITE).map((name) => [`/${name}`, readFileSync(new URL(name, SITE))]));
  const server = createServer(({ method, url = '' }, response) => {
    const path = url.replace(/\?.*/s, '').replace(/^\/$/, '/index.html');
    const content = method === 'GET' || method === 'HEAD' ? files.get(path) : undefined;
    response.writeHead(content ? 200 : 404, {
      'Content-Type': `${(content && TYPES[extname(path)]) ?? 'text/plain'}; charset=utf-8`,
      'X-Content-Type-Options': 'nosniff',
      'Cache-Control': 'no-cache',
      ...(path.endsWith('.js') && { 'Content-Security-Policy': WORKER_POLICY }),
    });
    response.end(content ?? 'Not found.\n');
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use' : causeOf(error, 'file');
    throw new InputError(`Cannot serve on port ${port}: ${cause}. Choose another with --port.`);
  });
  print(process.stdout, [`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`]);
  print(process.stderr, ['Open that address in a browser. Ctrl-C ends the studio.']);
}
