import { LIMITS, pastLimit } from '../limits.js';

export type Bytes = Blob | Uint8Array | AsyncIterable<Uint8Array>;
type Chunks = AsyncIterable<Uint8Array>;

const CHUNK_BYTES = 2 ** 18;

/** Not every browser can iterate a stream. */
async function* readAll(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** The bytes in chunks of even size, so that the first shows the format and none holds the thread for long. */
export async function* chunksOf(bytes: Bytes, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  const parts =
    bytes instanceof Uint8Array ? [bytes] : bytes instanceof Blob ? readAll(bytes.stream()) : bytes;
  let chunk = new Uint8Array(CHUNK_BYTES);
  let used = 0;
  for await (const part of parts) {
    for (let at = 0; at < part.length; ) {
      signal?.throwIfAborted();
      const piece = part.subarray(at, at + CHUNK_BYTES - used);
      chunk.set(piece, used);
      [at, used] = [at + piece.length, used + piece.length];
      if (used < CHUNK_BYTES) continue;
      yield chunk;
      [chunk, used] = [new Uint8Array(CHUNK_BYTES), 0];
    }
  }
  yield chunk.subarray(0, used);
}

export async function* gunzipped(chunks: Chunks, source: string): AsyncGenerator<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  const { bytes, freeBytes, ratio } = LIMITS.gzip;
  let [taken, given] = [0, 0];
  const zipped = new ReadableStream({
    async pull(controller) {
      const { done, value } = await iterator.next();
      if (done) return controller.close();
      taken += value.length;
      if (value.length > 0) controller.enqueue(value);
      else controller.close();
    },
  });
  for await (const chunk of readAll(zipped.pipeThrough(new DecompressionStream('gzip')))) {
    given += chunk.length;
    if (given > Math.min(bytes, Math.max(freeBytes, ratio * taken)))
      throw pastLimit(source, `${bytes / 1e9} GB once unzipped, and ${ratio} times the zipped size`);
    yield chunk;
  }
}

export async function whole(chunks: Chunks): Promise<ArrayBuffer> {
  const all: BlobPart[] = [];
  for await (const chunk of chunks) all.push(chunk as BlobPart);
  return new Blob(all).arrayBuffer();
}
