import { parquetMetadata, parquetRead, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import type { Frame } from '../frame.js';
import { assertSize, LIMITS, pastLimit } from '../limits.js';
import { FrameBuilder, type Reading } from './frame-builder.js';

/** Reads one group of rows at a time. */
export async function fromParquet(file: ArrayBuffer, reading: Reading): Promise<Frame> {
  const metadata = parquetMetadata(file);
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  assertSize(reading.source, Number(metadata.num_rows), names.length);
  if (metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0) > LIMITS.gzip.bytes)
    throw pastLimit(reading.source, `${LIMITS.gzip.bytes / 1e9} GB once decompressed`);
  const builder = new FrameBuilder(reading, 'Row');
  builder.addColumns(names);
  for (const group of metadata.row_groups) {
    const rowStart = builder.rows;
    await parquetRead({
      ...{ file, metadata, compressors, rowStart, rowEnd: rowStart + Number(group.num_rows) },
      onComplete(rows: unknown[][]) {
        for (const cells of rows) builder.addRow(cells, builder.rows);
      },
    });
  }
  return builder.close();
}
