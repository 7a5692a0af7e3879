import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { Argument, InvalidArgumentError, program } from 'commander';

const folder = new URL('./benchmarks/', import.meta.url);
const all = readdirSync(folder).map((file) => file.replace(/\.js$/, ''));

function positive(text) {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

program
  .name('npm run bench --')
  .addArgument(new Argument('[names...]', 'the benchmarks to run').choices(all).default(all, 'all'))
  .option('--scale <factor>', 'multiplies the length of every measurement', positive, 1)
  .action(async (names, { scale }) => {
    console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
    for (const name of names) {
      const { title, obstacle, measure } = await import(new URL(`${name}.js`, folder));
      console.log(`\n${name}: ${title}`);
      for await (const line of obstacle ? [obstacle] : measure(scale)) console.log(`  ${line}`);
    }
  });
await program.parseAsync();
