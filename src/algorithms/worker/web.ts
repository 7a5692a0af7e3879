import type { WorkerSource } from '../../streams/host/host.js';

/**
 * The worker that serves the built-in algorithms, in the one form that bundlers follow. Vite's dev
 * server moves this module, so a relative path would be lost.
 */
export const builtInWorker: WorkerSource = () => new Worker(new URL('cistron/worker', import.meta.url), { type: 'module' });
