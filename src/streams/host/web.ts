import type { Host, Port } from './host.js';

const portTo = <Sent, Received>(other: Worker): Port<Sent, Received> => ({
  send: (message, transfer = []) => other.postMessage(message, transfer),
  listen: (receive) => other.addEventListener('message', ({ data }) => receive(data)),
});

export const host: Host = {
  isPage: 'document' in globalThis,
  cores: () => navigator.hardwareConcurrency,
  // A nested timer waits 4 ms, and a message does not wait at all.
  soon(task) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      task();
    };
    port2.postMessage(null);
  },
  start(source) {
    const worker = source instanceof URL ? new Worker(source, { type: 'module' }) : (source() as Worker);
    return {
      ...portTo(worker),
      onFailure: (fail) =>
        worker.addEventListener('error', ({ message }) =>
          fail(
            new Error(
              message ??
                'A worker failed to load. If your bundler does not follow it, give the `worker` option.',
            ),
          ),
        ),
      terminate: () => worker.terminate(),
    };
  },
  // A worker's global scope sends and receives as the `Worker` at the other end does.
  parent: () =>
    'DedicatedWorkerGlobalScope' in globalThis ? portTo(globalThis as unknown as Worker) : undefined,
};
