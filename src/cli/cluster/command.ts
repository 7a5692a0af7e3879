import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import { asNumber, asText } from '../../validation/flags.js';
import { declareFlags } from '../declared-flags.js';
import { interruption } from '../interruption.js';
import { clusterModule, notifier, redisUrl } from './redis.js';

export const workerCommand = new Command('worker')
  .description('run the islands and experiments that others hand out through Redis')
  .argument('[modules...]', 'the only files of your own algorithms and functions that jobs may use')
  .option('--quiet', 'print nothing')
  .addHelpText('after', '\nExample:\n  cistron worker --redis redis://queue:6379');

const withValues = declareFlags(workerCommand, {
  redis: ['--redis <url>', asText, 'the server (default: the variable REDIS_URL)'],
  threads: ['--threads <n>', asNumber, 'how many jobs run at once (default: one for each core)'],
});

workerCommand.action((paths: string[], { quiet }) =>
  withValues(async ({ redis, threads }) => {
    const { startWorker } = await clusterModule();
    const modules = paths.map((path) => pathToFileURL(path));
    const worker = await startWorker(redisUrl(redis), {
      threads: threads as number,
      modules,
      notify: notifier(quiet),
    });
    await once(interruption(), 'abort');
    await worker.close();
  }),
);
