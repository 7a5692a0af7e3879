import { analyse } from 'chardet';
import { satisfying } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { FieldError } from '../../validation/field-error.js';
import { causeOf } from '../../validation/file-errors.js';
import { InputError } from '../../validation/input-error.js';
import type { Frame } from '../frame.js';
import { type Bytes, chunksOf, gunzipped, whole } from './bytes.js';
import { DelimitedReader } from './delimited.js';
import { JsonReader } from './json.js';
import { type ReadOptions, readOptions } from './read-options.js';

type Reading = ReadOptions & { readonly source: string };

/** These many bytes, from the first that is not ASCII, tell the encoding. */
const ENCODING_SAMPLE = 512;
const SIGNATURES = {
  gzip: [0x1f, 0x8b],
  xlsx: [0x50, 0x4b, 3, 4],
  parquet: [0x50, 0x41, 0x52, 0x31, 0x15],
  xls: [0xd0, 0xcf, 0x11, 0xe0],
};

const bytesCodec = satisfying<Bytes>(
  'a Blob, a Uint8Array or a stream of bytes',
  (value) => value instanceof Blob || value instanceof Uint8Array || Symbol.asyncIterator in Object(value),
);

async function fromText(
  head: Uint8Array,
  chunks: AsyncIterable<Uint8Array>,
  reading: Reading,
): Promise<Frame> {
  const start = head.findIndex((byte) => byte > 127);
  // A table has too few words to tell one legacy code page from another.
  const unicode = () =>
    analyse(head.subarray(start, start + ENCODING_SAMPLE)).find(({ name }) => /^UTF-(8|16)/.test(name));
  const decoder = new TextDecoder(reading.encoding ?? unicode()?.name ?? 'windows-1252', { fatal: true });
  let reader: DelimitedReader | JsonReader | undefined;
  for await (const chunk of chunks) {
    const text = decoder.decode(chunk, { stream: true });
    reader ??= /^\s*(?:\[\s*)?\{\s*"/.test(text) ? new JsonReader(reading) : new DelimitedReader(reading);
    reader.add(text);
  }
  // This fails if the file ends inside a character.
  decoder.decode();
  return (reader as DelimitedReader | JsonReader).close();
}

async function fromBytes(bytes: Bytes, reading: Reading, mayBeZipped = true): Promise<Frame> {
  const rest = chunksOf(bytes, reading.signal);
  const head: Uint8Array = (await rest.next()).value;
  async function* chunks() {
    try {
      yield head;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }
  const is = (format: keyof typeof SIGNATURES) => SIGNATURES[format].every((byte, at) => head[at] === byte);
  if (is('gzip') && mayBeZipped) return fromBytes(gunzipped(chunks(), reading.source), reading, false);
  if (is('xlsx')) return (await import('./workbook.js')).fromWorkbook(await whole(chunks()), reading);
  if (is('parquet')) return (await import('./parquet.js')).fromParquet(await whole(chunks()), reading);
  if (is('xls'))
    throw new InputError(
      `Cannot read ${reading.source}: it is an old or a locked workbook. Save it as xlsx or CSV.`,
    );
  return fromText(head, chunks(), reading);
}

/**
 * Reads delimited text, JSON, JSON Lines, xlsx or Parquet, zipped with gzip or not. The bytes tell which.
 *
 * @example const table = await readTable(createReadStream('plant.csv.gz'), { source: 'plant.csv.gz' });
 */
export async function readTable(bytes: Bytes, options: ReadOptions = {}): Promise<Frame> {
  decode(bytesCodec, bytes, 'the file');
  const { source = (bytes as File).name ?? 'the file', ...rest } = decode(
    readOptions,
    options,
    'the options',
  );
  return fromBytes(bytes, { ...rest, source }).catch((error) => {
    if (error instanceof InputError || rest.signal?.aborted) throw error;
    if (/not valid for encoding|encoded data|decoding failed/i.test(error.message))
      throw new FieldError('the options', 'encoding', `must name that of ${source}, such as windows-1252.`);
    // Each library has its own words for a file that is cut short or damaged.
    const cause = error.syscall
      ? causeOf(error, 'file')
      : `it is damaged, or no table (${error.message || error.cause?.message || error.code})`;
    throw new InputError(`Cannot read ${source}: ${cause}.`, { cause: error });
  });
}
