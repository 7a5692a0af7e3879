import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const MAIN = fileURLToPath(new URL('../dist/cli/bundle/main.js', import.meta.url));

export const NO_OPERON = process.env.OPERON_BIN
  ? undefined
  : 'skipped: set OPERON_BIN to the folder that holds operon_gp';

const wordsOf = (flags) =>
  Object.entries(flags).map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));

/** A whole process: its output, and its wall time in seconds. */
export async function timed(program, words) {
  const start = performance.now();
  const { stdout, stderr } = await promisify(execFile)(program, words, { maxBuffer: 2 ** 28 });
  return { stdout, stderr, wall: (performance.now() - start) / 1000 };
}

const PEAK_MEMORY = `--import=${new URL('./peak-memory.js', import.meta.url)}`;

/** The command's JSON, with its `wall` time and, if asked, its peak `megabytes`. */
export async function cistron(words, flags = {}, { memory = false } = {}) {
  const { stdout, stderr, wall } = await timed(process.execPath, [
    ...(memory ? [PEAK_MEMORY] : []),
    MAIN,
    ...words,
    ...wordsOf(flags),
    '--json',
    '--quiet',
  ]);
  return { ...JSON.parse(stdout), wall, megabytes: Number(stderr.split('\n').at(-1)) };
}

/** Operon's figures, in the shape of ours. It takes one step of tuning fewer than it is told. */
export async function operon(command, { iterations = 0, ...flags }) {
  const program = join(process.env.OPERON_BIN, `operon_${command}`);
  const { stdout, wall } = await timed(
    program,
    wordsOf({ ...flags, iterations: iterations && iterations + 1 }),
  );
  const [header, ...lines] = stdout
    .trim()
    .split('\n')
    .slice(0, -1)
    .map((line) => line.trim().split(/\s+/));
  const column = (name) => lines.map((cells) => Number(cells[header.indexOf(name)]));
  return {
    train: { r2: 1 - column('nmse_tr').at(-1) },
    test: { r2: 1 - column('nmse_te').at(-1) },
    meanLength: column('avg_len').reduce((sum, length) => sum + length) / lines.length,
    history: column('elapsed').map((seconds, at) => ({
      seconds,
      r2: 1 - Number(lines[at][header.indexOf('nmse_te')]),
    })),
    wall,
  };
}
