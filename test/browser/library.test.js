import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { friedman } from '../../bench/friedman.js';
import { launch, watchedPage } from './chromium.js';
import { composed } from './pages/composed.js';
import { fitted } from './pages/fitted.js';

const app = inject('app');
const vite = await import(pathToFileURL(join(app, 'node_modules/vite/dist/node/index.js')));
const POLICY = {
  'Content-Security-Policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:",
};
const table = friedman(600);

let browser;
beforeAll(async () => {
  browser = await launch();
  return () => browser.close();
});

const servers = [];
afterAll(() => Promise.all(servers.map((server) => server.close())));

const SERVERS = {
  async 'a production build, under a strict policy'(root) {
    await vite.build({ root, logLevel: 'error' });
    return vite.preview({ root, preview: { port: 0, host: '127.0.0.1', headers: POLICY } });
  },
  'the dev server': async (root) =>
    (await vite.createServer({ root, logLevel: 'error', server: { port: 0, host: '127.0.0.1' } })).listen(),
};

describe.each(Object.entries(SERVERS))('in %s', (_, serve) => {
  async function opened(root) {
    servers.push(await serve(root));
    const page = await watchedPage(browser);
    await page.goto(servers.at(-1).resolvedUrls.local[0]);
    return page;
  }

  test("`fit` and a user's recipe run on workers, and a seed gives what it does in Node", async () => {
    const page = await opened(join(app, 'pages'));
    await page.waitForFunction('globalThis.searches');
    for (const [name, search] of Object.entries({ fitted, composed })) {
      const options = { generations: 8, seed: 3, threads: 2 };
      const started = page.waitForEvent('worker');
      const found = await page.evaluate(([name, ...args]) => searches[name](...args), [name, table, options]);
      await started;
      expect(found).toEqual(await search(table, options));
    }
    expect(page.faults).toEqual([]);
    await page.close();
  });

  test('the React example shows a search, and unmounting ends its workers', async () => {
    const page = await opened(app);
    await page.getByText(/Searching: generation [1-9]/).waitFor();
    expect(await page.locator('code').textContent()).toMatch(/^height = .*time/);
    await page.getByRole('button', { name: 'Cancel' }).click();
    await expect.poll(() => page.workers().length).toBe(0);
    expect(page.faults).toEqual([]);
    await page.close();
  });
});

test('it imports during server rendering', async () => {
  const server = await vite.createServer({
    root: app,
    logLevel: 'error',
    server: { middlewareMode: true, ws: false },
  });
  servers.push(server);
  expect((await server.ssrLoadModule('/use-search.js')).useSearch).toBeTypeOf('function');
});

test.each([
  ['composed', 100],
  ['fitted', 240],
])('%s.js adds under %d kB, gzipped, with its worker', async (name, limit) => {
  const outDir = join(app, `size-${name}`);
  const rollupOptions = { input: join(app, `pages/${name}.js`), preserveEntrySignatures: 'strict' };
  await vite.build({ root: join(app, 'pages'), logLevel: 'error', build: { outDir, rollupOptions } });
  const sizes = readdirSync(join(outDir, 'assets')).map(
    (file) => gzipSync(readFileSync(join(outDir, 'assets', file))).length / 1000,
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(limit);
});
