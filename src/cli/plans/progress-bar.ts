import { createLogUpdate } from 'log-update';
import { print } from '../terminal.js';

const WIDTH = 30;
const SPARSE_MILLISECONDS = 2000;

const duration = (seconds: number) =>
  seconds < 100 ? `${Math.ceil(seconds)} s` : `${Math.ceil(seconds / 60)} min`;

/** Counts runs on standard error. Only those that are `fresh` tell how long the rest will take. */
export function progressBar(isQuiet: boolean) {
  const { stderr } = process;
  const draw = createLogUpdate(stderr, { showCursor: true });
  const startedAt = performance.now();
  let [due, timed] = [startedAt + SPARSE_MILLISECONDS, 0];
  function show(finished: number, total: number, fresh: number): void {
    timed += fresh;
    if (isQuiet || timed === 0 || (!stderr.isTTY && performance.now() < due)) return;
    due = performance.now() + SPARSE_MILLISECONDS;
    const left = (((performance.now() - startedAt) / timed) * (total - finished)) / 1000;
    const line = `[${'#'.repeat((WIDTH * finished) / total).padEnd(WIDTH, '-')}] ${finished} of ${total} runs, about ${duration(left)} left`;
    if (stderr.isTTY) draw(line);
    else print(stderr, [line]);
  }
  return { show, clear: () => stderr.isTTY && draw.clear() };
}
