import { statSync } from 'node:fs';
import { timed } from '../commands.js';
import { growth } from '../speed-up.js';
import { generated, written } from '../tables.js';

const PARSER = `
  const { default: Papa } = await import('papaparse');
  const parse = (dynamicTyping) => new Promise((complete) => Papa.parse(file.setEncoding('utf8'), { dynamicTyping, chunk() {}, complete }));`;
const LOADERS = {
  cistron: [
    "const { readTable, split } = await import('cistron');",
    'globalThis.kept = split(await readTable(file));',
  ],
  'Papa Parse, to numbers': [PARSER, 'await parse(true);'],
  'Papa Parse, to strings': [PARSER, 'await parse(false);'],
};

export const title = 'loading a million rows by ten columns of CSV, each in a process of its own';

async function load(path, [prepare, work]) {
  const script = `
    const file = fs.createReadStream(${JSON.stringify(path)}, { highWaterMark: 2 ** 18 });
    ${prepare}
    const [start, before] = [performance.now(), process.memoryUsage.rss()];
    ${work}
    console.log(JSON.stringify([(performance.now() - start) / 1000, 1024 * process.resourceUsage().maxRSS - before]));`;
  const { stdout } = await timed(process.execPath, ['-e', `(async () => { ${script} })()`]);
  return JSON.parse(stdout);
}

export async function* measure(scale) {
  const rows = Math.ceil(1e6 * scale);
  const path = written(generated(rows, 9));
  const [[seconds, bytes], ...others] = [
    await load(path, LOADERS.cistron),
    await load(path, LOADERS['Papa Parse, to numbers']),
    await load(path, LOADERS['Papa Parse, to strings']),
  ];
  yield `${(statSync(path).size / 1e6).toFixed(0)} MB in ${seconds.toFixed(2)} s; memory over that of the numbers ${growth(bytes / (80 * rows), 3)}`;
  for (const [at, name] of Object.keys(LOADERS).slice(1).entries())
    yield `time over ${name} ${growth(seconds / others[at][0], 1.5)}`;
}
