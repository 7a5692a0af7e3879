// Bundles the command and the built-in worker. Loading their 500 modules one by one would take longer than a small search.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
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
    'log-update',
    'fflate',
    'hyparquet',
    'hyparquet-compressors',
    'read-excel-file/universal',
  ],
};

const results = await Promise.all([
  // Two folders below dist, as is the module that finds the worker.
  build({ ...shared, input: 'dist/cli/main.js', output: { dir: 'dist/cli/bundle', comments: false } }),
  build({ ...shared, input: 'dist/worker.js', output: { dir: 'dist', comments: false } }),
]);

const inputs = results.flatMap(({ output }) =>
  output.flatMap(({ moduleIds = [] }) => moduleIds.map((id) => id.replaceAll('\\', '/'))),
);
const packages = new Set(inputs.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
const licences = [...packages].sort().map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`;
});
writeFileSync('dist/BUNDLED-LICENCES.txt', licences.join('\n\n'));
