import { INTERRUPTED } from './status.js';

/** Makes Ctrl-C abort the signal instead of killing the process, so that the best result is printed. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  process.on('SIGINT', () => {
    process.exitCode = INTERRUPTED;
    controller.abort();
  });
  return controller.signal;
}
