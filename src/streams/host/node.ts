import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import type { Host } from './host.js';

/** A worker inherits `--input-type` from `node --eval`, and then refuses a file as its entry point. */
const importing = ({ href }: URL): URL =>
  new URL(`data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(href)};`)}`);

export const host: Host = {
  isPage: false,
  cores: availableParallelism,
  soon: (task) => void setImmediate(task),
  start(source) {
    const worker = source instanceof URL ? new Worker(importing(source)) : (source() as Worker);
    return {
      send: (message, transfer) => worker.postMessage(message, transfer),
      listen: (receive) => void worker.on('message', receive),
      onFailure(fail) {
        worker.on('error', fail);
        worker.on('exit', (code) =>
          fail(
            new Error(
              `A worker ended early, with code ${code}. Its module must never exit and, for \`evolve\`, must call \`serve\`.`,
            ),
          ),
        );
      },
      terminate: () => void worker.terminate(),
    };
  },
  parent() {
    const port = parentPort;
    return port
      ? {
          send: (message, transfer = []) => port.postMessage(message, transfer),
          listen: (receive) => void port.on('message', receive),
        }
      : undefined;
  },
};
