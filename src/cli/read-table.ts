import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { fileFields, type ReadOptions } from '../data/files/read-options.js';
import { readTable } from '../data/files/read-table.js';
import type { Frame } from '../data/frame.js';
import { InputError } from '../validation/input-error.js';

const STANDARD_INPUT = '-';
let isInputRead = false;

/** A path that the file system knows for an operand. */
export const pathOf = (operand: string): string => (operand === STANDARD_INPUT ? '/dev/stdin' : operand);

export function readTableAt(path: string, options: ReadOptions = {}): Promise<Frame> {
  if (path !== STANDARD_INPUT)
    return readTable(createReadStream(path, { highWaterMark: 2 ** 18 }), { ...options, source: path });
  if (isInputRead) throw new InputError('Only one table can come from standard input.');
  isInputRead = true;
  const { signal } = options;
  return readTable(signal ? addAbortSignal(signal, process.stdin) : process.stdin, {
    ...options,
    source: 'standard input',
  });
}

/** The options that say how to read a file, and the others. */
export function apart<Options extends object>(options: Options): [ReadOptions, Options] {
  const [reading, others] = [true, false].map((wanted) =>
    Object.fromEntries(
      Object.entries(options).filter(([name]) => Object.hasOwn(fileFields, name) === wanted),
    ),
  );
  return [reading, others as Options];
}

/** The training table, and the test table if there is one. */
export async function readTables(file: string, testFile: string | undefined, reading: ReadOptions) {
  const table = await readTableAt(file, reading);
  return { table, testTable: testFile === undefined ? undefined : await readTableAt(testFile, reading) };
}
