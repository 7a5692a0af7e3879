import { dataLine } from '../studio/views/data-line.js';
import { count, shownR2 } from '../studio/views/figures.js';
import type { Display, Shown } from './outcome.js';
import { print, printable } from './terminal.js';

const LIVE_SECONDS = 0.1;
const SPARSE_SECONDS = 2;

const status = ({ seconds, generation, evaluations, best }: Shown): string =>
  `${seconds.toFixed(1)} s  generation ${generation}  ${count(evaluations)} evaluations  ` +
  `R² ${shownR2(best.train)}${best.size ? `  size ${best.size}` : ''}`;

/** Passes on at most one item in each period. It sets no timer, so it cannot keep the process alive. */
function every(period: number, show: (progress: Shown) => void): (progress: Shown) => void {
  let due = period;
  return (progress) => {
    if (progress.seconds < due) return;
    due = progress.seconds + period;
    show(progress);
  };
}

async function drawing(): Promise<Display> {
  const { stderr } = process;
  if (!stderr.isTTY) return { next: every(SPARSE_SECONDS, (progress) => print(stderr, [status(progress)])) };
  const { createLogUpdate } = await import('log-update');
  // A cursor that is never hidden needs no restoring, however the process ends.
  const draw = createLogUpdate(stderr, { showCursor: true });
  const next = every(LIVE_SECONDS, (progress) =>
    draw(`${status(progress)}\n${printable(progress.best.formula ?? '')}`),
  );
  return { next, complete: draw.clear, error: draw.clear };
}

/** On standard error, what was read and then progress: redrawn in place on a terminal, and a line now and then elsewhere. */
export async function progressDisplay(): Promise<Display> {
  const display = await drawing();
  let isFirst = true;
  return {
    ...display,
    next(progress) {
      if (isFirst && progress.data) print(process.stderr, [dataLine(progress.data)]);
      isFirst = false;
      display.next?.(progress);
    },
  };
}
