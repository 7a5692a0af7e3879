/** The most memory that all workers together may spend on their own copies of the data. */
const COPIES_BYTES = 2 ** 30;

/**
 * A problem as workers should receive it, with its columns in shared memory where there is any,
 * and the number of workers that its size allows. Each still lays the data out for its own kernels.
 */
export function forWorkers(problem: unknown): { readonly problem: unknown; readonly maxWorkers: number } {
  const canShare = typeof SharedArrayBuffer === 'function';
  let bytes = 0;

  function share(value: unknown): unknown {
    if (value instanceof Float64Array) {
      bytes += (canShare ? 1 : 2) * value.byteLength;
      if (!canShare) return value;
      const copy = new Float64Array(new SharedArrayBuffer(value.byteLength));
      copy.set(value);
      return copy;
    }
    if (Array.isArray(value)) return value.map(share);
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, share(part)]));
  }

  return { problem: share(problem), maxWorkers: Math.max(1, Math.floor(COPIES_BYTES / bytes)) };
}
