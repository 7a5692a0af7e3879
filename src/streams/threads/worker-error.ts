/** Workers died again and again. The run's last snapshot, just before this error, holds the best so far. */
export class WorkerError<Result = unknown> extends Error {
  override readonly name = 'WorkerError';
  /** From `fit`: the result so far. */
  declare readonly result?: Result;
}
