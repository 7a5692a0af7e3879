// Checks that imports only point down the layers, and that the core imports nothing from Node.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix, sep } from 'node:path';
import { parseSync } from 'rolldown/utils';

/** The folders and files of src, from the bottom up. */
const LAYERS = [
  'math',
  'validation',
  'random',
  'encoding',
  'data',
  'evaluation',
  'operators',
  'streams',
  'model',
  'algorithms',
  'tuning',
  'cluster',
  'worker',
  'studio',
  'cli',
  'index',
  'algorithms/worker/web-entry',
  'testing',
];

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

// Modules are known by their paths within src or dist, without the extension.
const moduleAt = (path) => path.replace(/^\.\/dist\//, '').replace(/\.[jt]s$/, '');
const layerOf = (module) => (LAYERS.includes(module) ? module : module.split('/')[0]);
const heightOf = (module) => LAYERS.indexOf(layerOf(module));
const nodeHosts = Object.values(manifest.imports).map(({ node }) => moduleAt(node));
const isForNode = (module) => ['cli', 'cluster'].includes(layerOf(module)) || nodeHosts.includes(module);

/** Our own modules that a specifier can stand for, on any host. */
function targetsOf(specifier, module) {
  if (specifier.startsWith('#'))
    return Object.values(manifest.imports[specifier])
      .filter((path) => path.startsWith('.'))
      .map(moduleAt);
  if (specifier.startsWith('.')) return [moduleAt(posix.join(posix.dirname(module), specifier))];
  return specifier.split('/')[0] === manifest.name ? ['index'] : [];
}

function faultOf(specifier, module) {
  const targets = targetsOf(specifier, module).filter((target) => !target.startsWith('../'));
  const above = targets.find((target) => heightOf(target) > heightOf(module));
  if (above) return `imports "${specifier}", but ${layerOf(above)} is above ${layerOf(module)}.`;
  const needsNode = isBuiltin(specifier) || (targets.length > 0 && targets.every(isForNode));
  if (needsNode && !isForNode(module))
    return `imports "${specifier}", which only cli, cluster and the Node host files may.`;
}

function importsOf(file) {
  const source = readFileSync(`src/${file}`, 'utf8');
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  return [
    ...[...staticImports, ...staticExports.flatMap(({ entries }) => entries)].flatMap(
      ({ moduleRequest }) => moduleRequest?.value ?? [],
    ),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => source.slice(start + 1, end - 1)),
  ];
}

function faultsIn(file) {
  const module = moduleAt(file);
  if (heightOf(module) < 0) return ['is in no layer. Give it a place in .ci/layers.js.'];
  return importsOf(file).flatMap((specifier) => faultOf(specifier, module) ?? []);
}

const files = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.replaceAll(sep, '/'));
const faults = files.flatMap((file) => faultsIn(file).map((fault) => `src/${file} ${fault}`));

for (const fault of faults) console.error(fault);
console.log(`Checked the imports of ${files.length} files: ${faults.length} out of place.`);
process.exitCode = faults.length > 0 ? 1 : 0;
