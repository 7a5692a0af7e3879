import { SIGNALLED } from './status.js';

/** Makes Ctrl-C and SIGTERM abort the signal instead of killing the process, so that the best result is printed. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const [name, status] of Object.entries(SIGNALLED)) {
    process.on(name, () => {
      process.exitCode = status;
      controller.abort();
    });
  }
  return controller.signal;
}
