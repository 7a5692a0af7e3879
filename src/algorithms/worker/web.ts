import type { WorkerSource } from '../../streams/host/host.js';

/** The worker that serves the built-in algorithms, in the one form that bundlers follow. */
export const builtInWorker: WorkerSource = () =>
  new Worker(new URL('./web-entry.js', import.meta.url), { type: 'module' });
