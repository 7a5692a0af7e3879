// Preloaded into a measured command, to report the most memory that its process held.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) process.on('exit', () => writeSync(2, `\n${process.resourceUsage().maxRSS / 1024}`));
