import { execFileSync, execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadModel, Model, Random } from 'cistron';
import { beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { launch, watchedPage } from './chromium.js';

const app = inject('app');
const MAIN = join(app, 'node_modules/cistron/dist/cli/bundle/main.js');
const HOSTILE = '</style></title><img src=x onerror=alert(1)> & "$\\href';

function csv(rows) {
  const random = new Random(1);
  const lines = Array.from({ length: rows }, () => {
    const [a, b] = [random.uniform(), random.uniform()];
    return `${a},${b},${3 * a + Math.sin(5 * b) + 0.1 * random.normal()}\n`;
  });
  const quoted = `"${HOSTILE.replaceAll('"', '""')}`;
  return `${quoted}",b,${quoted}y"\n${lines.join('')}`;
}

let browser;
let address;
beforeAll(async () => {
  const server = spawn(process.execPath, [MAIN, 'studio']);
  address = `${await once(server.stdout, 'data')}`.trim();
  browser = await launch();
  return () => Promise.all([server.kill(), browser.close()]);
});

async function opened(url, options) {
  const page = await watchedPage(browser, options);
  await page.goto(url);
  onTestFinished(async () => {
    expect(page.faults).toEqual([]);
    await page.close();
  });
  return page;
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const upload = (page, name, text) =>
  page.locator('#file').setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, `Download the ${name}`)]);
  await download.saveAs(join(app, download.suggestedFilename()));
  return join(app, download.suggestedFilename());
}

async function expectReport(path) {
  const page = await opened(pathToFileURL(path).href, {
    offline: true,
    viewport: { width: 380, height: 700 },
  });
  expect(await page.locator('img, script, a').count()).toBe(0);
  expect(await page.getByRole('cell', { name: HOSTILE, exact: true }).count()).toBe(1);
  expect(await page.locator('figure > svg').count()).toBeGreaterThanOrEqual(7);
  expect(await page.locator('.katex').count()).toBe(1);
  expect(await overflow(page)).toBe(0);
}

test('what the user knows goes into the search and into its command', async () => {
  const page = await opened(address);
  await upload(
    page,
    'fall.csv',
    `t,y\n${[1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((t) => `${t},${4.9 * t * t}`).join('\n')}`,
  );
  await page.getByText('What you already know').click();
  await page.locator('[name=template]').fill('g / 2 * t^2');
  await page.locator('[name=units]').fill('t=s,y=m');
  await press(page, 'Start');
  await page.getByText('g has the unit m/s^2.').waitFor();
  expect(await page.locator('#command').textContent()).toContain("--template 'g / 2 * t^2' --units t=s,y=m");
});

test('further targets are searched too, and saved together', async () => {
  const page = await opened(address);
  await upload(
    page,
    'two.csv',
    `x,p,q\n${[1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((x) => `${x},${3 * x},${x * x}`).join('\n')}`,
  );
  await page.getByLabel('Also explain').fill('p');
  await press(page, 'Start');
  await page.getByText('p = 3 * x').waitFor();
  const { models } = loadModel(JSON.parse(readFileSync(await downloaded(page, 'model'), 'utf8')));
  expect(models.map(({ formula }) => formula)).toEqual(['x^2', '3 * x']);
});

test('a search can be paused, resumed and stopped, and its command repeats it', async () => {
  const page = await opened(address, { permissions: ['clipboard-read', 'clipboard-write'] });
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url()));
  await upload(page, "it's <b>.csv", csv(300));
  await page.getByText("Read 300 rows and 3 columns from it's <b>.csv.").waitFor();
  await page.getByLabel('Go on until').selectOption('endless');
  await press(page, 'Start');
  await page.getByText(/Searching.*generation \d\d/).waitFor();
  await press(page, 'Pause');
  const generation = async (state) =>
    Number(/generation (\d+)/.exec(await page.getByText(new RegExp(`^${state} after`)).textContent())[1]);
  const paused = await generation('Paused');
  await press(page, 'Go on');
  await page.getByText(/^Searching/).waitFor();
  await press(page, 'Stop');
  expect(await generation('Stopped')).toBeGreaterThan(paused);
  await page.getByRole('button', { name: 'Start' }).waitFor();

  const model = Model.fromJSON(JSON.parse(readFileSync(await downloaded(page, 'model'), 'utf8')));
  expect(model.formula).toBe(await page.locator('#edit').inputValue());
  writeFileSync(join(app, "it's <b>.csv"), csv(300));
  const command = readFileSync(await downloaded(page, 'command'), 'utf8').trim();
  const env = { ...process.env, PATH: join(app, 'node_modules/.bin') + delimiter + process.env.PATH };
  expect(JSON.parse(execSync(`${command} --json --quiet`, { cwd: app, env })).formula).toBe(model.formula);

  await press(page, 'Copy');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('def predict(row):');
  expect(await page.locator('img, b').count()).toBe(0);
  expect(requests.filter((url) => !url.startsWith(address) && !/^(blob|data):/.test(url))).toEqual([]);
  await expectReport(await downloaded(page, 'report'));
});

test('by keyboard and on a narrow screen, a formula can be picked, refitted and searched on from', async () => {
  const page = await opened(address, { viewport: { width: 380, height: 700 }, colorScheme: 'dark' });
  const key = (name) => page.getByRole('button', { name, exact: true }).press('Enter');
  await key('Pendulum');
  await page.getByRole('button', { name: 'Start' }).waitFor();
  await key('Start');
  await page.getByText(/generation \d\d/).waitFor();
  await key('Stop');
  await page.getByRole('button', { name: 'Start' }).waitFor();
  const first = page.locator('#front button').first();
  await first.press('Enter');
  await expect.poll(() => page.locator('#edit').inputValue()).toBe(await first.textContent());

  await page.locator('#edit').fill('2 * lenght');
  await key('Refit its numbers');
  await page.getByText('No column "lenght" in pendulum.csv. Did you mean "length"?').waitFor();
  await page.locator('#edit').fill('5 * sqrt(length / gravity)');
  await key('Refit its numbers');
  await expect.poll(() => page.locator('#edit').inputValue()).toMatch(/^6\.2[789]\d* \* sqrt/);
  expect(await overflow(page)).toBe(0);
  await key('Search on from it');
  await page.getByText(/^Searching/).waitFor();
  await key('Stop');
  await expect.poll(() => page.locator('#command').textContent()).toContain('--start');
});

test('an ambiguous file gets the words of the command line, and a field that settles it', async () => {
  const page = await opened(address);
  await upload(page, 'marks.csv', 'x;y\n1,234;2\n2,345;3\n');
  await page.getByText('--decimal must say "." or ",". Line 2 of marks.csv').waitFor();
  await page.getByLabel('Decimal mark').selectOption(',');
  await page.getByText('1.234 to 2.345').waitFor();
});

test('the server gives out nothing but its own files', async () => {
  const statusOf = async (path) => (await once(get(address, { path }), 'response'))[0].resume().statusCode;
  const paths = ['/', '/page.js?v', '/../index.js', '/%2e%2e/index.js', '//etc/passwd', '/constructor'];
  expect(await Promise.all(paths.map(statusOf))).toEqual([200, 200, 404, 404, 404, 404]);
});

test('`--report` writes a small page of a large table, which opens offline', async () => {
  writeFileSync(join(app, 'large.csv'), csv(100_000));
  const flags = ['--generations=5', '--test-fraction=0.2', '--report=large.html', '--quiet'];
  execFileSync(process.execPath, [MAIN, 'fit', 'large.csv', ...flags], { cwd: app });
  expect(statSync(join(app, 'large.html')).size).toBeLessThan(500_000);
  await expectReport(join(app, 'large.html'));
});

test('a column of labels is classified, and saved as a classifier', async () => {
  const page = await opened(address);
  const lines = Array.from(
    { length: 90 },
    (_, row) => `${row},${['<b>low', 'mid', 'top'][Math.floor(row / 30)]}\n`,
  );
  await upload(page, 'kinds.csv', `x,kind\n${lines.join('')}`);
  await page.getByLabel('Find').selectOption('top');
  await page.getByLabel('Go on until').selectOption('endless');
  await press(page, 'Start');
  await page.getByText(/^Searching|^Found/).waitFor();
  await page.locator('#stop').dispatchEvent('click');
  await page.getByRole('columnheader', { name: 'predicted not top' }).waitFor();
  const saved = JSON.parse(readFileSync(await downloaded(page, 'model'), 'utf8'));
  expect(loadModel(saved).predict({ x: [5, 85] })).toEqual(['not top', 'top']);
  expect(await page.locator('#command').textContent()).toContain('--classify --target kind --positive top');
});
