import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { launch } from '../../test/browser/chromium.js';
import { fitted } from '../../test/browser/pages/fitted.js';
import { friedman } from '../friedman.js';
import { speedUp } from '../speed-up.js';

export const title =
  '`fit` in Chromium beside Node, with all breeding on one worker in both; it needs Chromium';

async function inPage([table, options]) {
  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' });
  await new Promise((resolve) => setTimeout(resolve, 200));
  const start = performance.now();
  await globalThis.searches.fitted(table, options);
  const seconds = (performance.now() - start) / 1000;
  await new Promise((resolve) => setTimeout(resolve, 200));
  return {
    seconds,
    long: tasks.filter(({ startTime }) => startTime >= start - 1).map(({ duration }) => duration),
  };
}

export async function* measure(scale) {
  const outDir = mkdtempSync(join(tmpdir(), 'cistron-'));
  const config = {
    root: 'test/browser/pages',
    logLevel: 'silent',
    build: { outDir },
    preview: { port: 0, host: '127.0.0.1' },
  };
  await build(config);
  const [server, browser] = await Promise.all([preview(config), launch()]);
  for (const rows of [300, 20_000]) {
    const job = [friedman(rows), { generations: Math.ceil(250 * scale), threads: 1, offload: true }];
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    const { seconds, long } = await page.evaluate(inPage, job);
    await page.close();
    const start = performance.now();
    await fitted(...job);
    const ratio = (performance.now() - start) / 1000 / seconds;
    yield `${String(rows).padStart(5)} rows  ${seconds.toFixed(1)} s ${speedUp(ratio, 0.8)}; tasks over 50 ms: ${long.join(', ') || 'none'}`;
  }
  await Promise.all([server.close(), browser.close()]);
  rmSync(outDir, { recursive: true });
}
