/** One end of the line between two threads. */
export interface Port<Sent, Received> {
  /** The buffers in `transfer` move to the other thread, and are not copied. */
  send(message: Sent, transfer?: ArrayBuffer[]): void;
  listen(receive: (message: Received) => void): void;
}

export interface Thread<Sent, Received> extends Port<Sent, Received> {
  /** Calls back if the thread fails to load, throws outside a recipe, or ends by itself. */
  onFailure(fail: (error: unknown) => void): void;
  terminate(): void;
}

/**
 * Where workers come from: a module that calls `serve`. In a bundled page it must be the factory
 * `() => new Worker(new URL('./search.js', import.meta.url), { type: 'module' })`.
 */
export type WorkerSource = URL | (() => object);

/** What differs between Node and the web. The package's `#host` import picks one of the two. */
export interface Host {
  /** Whether this thread draws a page, and so should leave all heavy work to others. */
  readonly isPage: boolean;
  cores(): number;
  /** Calls back once the host has had a turn at its timers, input and messages. */
  soon(task: () => void): void;
  start<Sent, Received>(source: WorkerSource): Thread<Sent, Received>;
  /** The line to the thread that started this one, if this is a worker. */
  parent<Sent, Received>(): Port<Sent, Received> | undefined;
}
