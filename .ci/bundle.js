// Bundles the command, the built-in worker and the studio. Loading 500 modules one by one would take longer than a small search.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'rolldown';

const shared = {
  platform: 'node',
  resolve: {
    // These pick the builds from which unused code can be dropped.
    alias: { rxjs: resolve('node_modules/rxjs/dist/esm/index.js'), 'fp-ts/lib': 'fp-ts/es6' },
    mainFields: ['module', 'main'],
  },
  // They load only on demand.
  external: [
    'arquero',
    'bullmq',
    'ioredis',
    'canvas',
    'log-update',
    'fflate',
    'hyparquet',
    'hyparquet-compressors',
    'read-excel-file/universal',
  ],
};

// Names stay, for stack traces and for the operators that are known by theirs.
const small = { comments: false, minify: { mangle: false, compress: false } };

const results = await Promise.all([
  // Two folders below dist, as is the module that finds the worker.
  build({ ...shared, input: 'dist/cli/main.js', output: { dir: 'dist/cli/bundle', ...small } }),
  build({ ...shared, input: 'dist/worker.js', output: { dir: 'dist', ...small } }),
  build({
    resolve: { alias: shared.resolve.alias },
    input: {
      page: 'dist/studio/page/main.js',
      lab: 'dist/studio/lab/worker.js',
      'web-entry': 'dist/algorithms/worker/web-entry.js',
    },
    output: { dir: 'dist/site', minify: true },
  }),
]);

// The fonts that our formulas use go into the style sheet, so that a report is one file.
const mathStyles = readFileSync('node_modules/katex/dist/katex.min.css', 'utf8').replace(
  /@font-face\{.*?\}/g,
  (rule) => {
    const [file] = /KaTeX_(?:Main-Regular|Math-Italic|Size\d-Regular)\.woff2/.exec(rule) ?? [];
    const data = file && readFileSync(`node_modules/katex/dist/fonts/${file}`, 'base64');
    return data ? rule.replace(/src:[^;}]*/, `src:url(data:font/woff2;base64,${data})`) : '';
  },
);
writeFileSync('dist/site/style.css', `${mathStyles}\n${readFileSync('src/studio/style.css', 'utf8')}`);
copyFileSync('src/studio/index.html', 'dist/site/index.html');

const inputs = results.flatMap(({ output }) =>
  output.flatMap(({ moduleIds = [] }) => moduleIds.map((id) => id.replaceAll('\\', '/'))),
);
const packages = new Set(inputs.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
const licences = [...packages].sort().map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const { name, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  return `${name}\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : `${license}, by ${author?.name ?? author}`}`;
});
writeFileSync('dist/site/LICENCES.txt', licences.join('\n\n'));
