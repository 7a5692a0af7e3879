import type { WorkerSource } from '../../streams/host/host.js';

/** The worker that serves the built-in algorithms. */
export const builtInWorker: WorkerSource = new URL('../../worker.js', import.meta.url);
