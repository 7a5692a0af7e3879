import { files } from '#files';
import { InputError } from '../validation/input-error.js';
import { outliveReader } from './closed-pipe.js';
import { pathOf } from './read-table.js';

type Path = string | undefined;

const TABLE = /\.(?:csv|tsv|xlsx|parquet|gz)$/i;

/** An output replaces an earlier one, but a table or a checkpoint at its path is a slip. */
function assertExpendable(path: string): void {
  if (
    files.holdsData(path) &&
    (TABLE.test(path) || files.read(path).startsWith('{"format":"cistron-checkpoint"'))
  )
    throw new InputError(
      `${path} is a table or a checkpoint, and writing would destroy it. Name another file.`,
    );
}

/**
 * Refuses, before any work, an output that cannot be written or that would overwrite an input or another
 * output. For each it gives a function that writes the file, and does nothing if there is no path.
 */
export function outputFiles(
  outputs: readonly Path[],
  inputs: readonly Path[],
  { checkpointFile, resume }: { checkpointFile?: string; resume?: string } = {},
): ((content: () => string) => void)[] {
  const given = (paths: readonly Path[]) => paths.filter((path) => path !== undefined);
  const tables = given(inputs).map(pathOf);
  if (given([...outputs, checkpointFile]).length > 0) outliveReader();
  if (checkpointFile !== undefined) files.writer(checkpointFile, tables);
  return outputs.map((path, at) => {
    if (path === undefined) return () => {};
    const write = files.writer(path, [
      ...tables,
      ...given([...outputs.slice(0, at), checkpointFile, resume]),
    ]);
    assertExpendable(path);
    return (content) => write(content());
  });
}
