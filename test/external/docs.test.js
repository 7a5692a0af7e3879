import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

// Inside the package, so that blocks can import 'cistron' and its dependencies by name.
const SCRATCH = 'test/.blocks';
const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** A block that begins with `// name.js` is saved under that name, so others on its page can import it. */
function blocksOf(page) {
  const text = readFileSync(page, 'utf8');
  return [...text.matchAll(/^( *)```js\n(.*?)^\1```$/gms)].map(({ 2: code, index }) => {
    const line = text.slice(0, index).split('\n').length;
    const [, name = `line-${line}.js`] = /^\s*\/\/ ([\w-]+\.js)\n/.exec(code) ?? [];
    return { line, code, file: join(SCRATCH, page, name) };
  });
}

afterAll(() => rmSync(SCRATCH, { recursive: true, force: true }));

test('the README has an example, and links to every page', () => {
  expect(blocksOf('README.md')).not.toEqual([]);
  const readme = readFileSync('README.md', 'utf8');
  expect(PAGES.slice(1).filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});

describe.each(PAGES.filter((page) => blocksOf(page).length > 0))('%s', (page) => {
  const blocks = blocksOf(page);

  beforeAll(() => {
    mkdirSync(join(SCRATCH, page), { recursive: true });
    for (const { file, code } of blocks) writeFileSync(file, code);
  });

  test.concurrent.for(blocks)('the block at line $line runs', async ({ file }, { expect }) => {
    const { stderr } = await promisify(execFile)(process.execPath, [file], { timeout: 50_000 });
    expect(stderr).toBe('');
  });
});
