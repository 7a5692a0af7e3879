import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

const onPath = () =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync);

export function launch() {
  const executablePath = process.env.CHROMIUM ?? onPath();
  if (!executablePath) throw new Error('Put Chromium on the PATH, or set CHROMIUM to its program.');
  return chromium.launch({ executablePath });
}

/** A page that gathers its errors, those of its security policy included, in `page.faults`. */
export async function watchedPage(browser, options) {
  const page = Object.assign(await browser.newPage(options), { faults: [] });
  page.on('pageerror', (error) => page.faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && page.faults.push(message.text()));
  return page;
}
