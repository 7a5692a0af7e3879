import { files } from '#files';
import { outliveReader } from './closed-pipe.js';
import { pathOf } from './read-table.js';

type Path = string | undefined;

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
    return (content) => write(content());
  });
}
