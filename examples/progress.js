// A search as a stream: show each improvement, and cancel once the fit is good enough or at Ctrl-C.
// Run it with `node examples/progress.js`.
import { fitStream, Random } from 'cistron';
import { distinctUntilKeyChanged, fromEvent, takeUntil, takeWhile } from 'rxjs';

const random = new Random(1);
const readings = Array.from({ length: 400 }, () => {
  const t = 6 * random.uniform();
  return { t, swing: 2.5 * Math.exp(-0.3 * t) * Math.cos(2 * t) + 0.02 * random.normal() };
});

// The search could take an hour. Unsubscribing, which both `take…` operators do, ends it and its workers.
fitStream(readings, { timeLimit: 3600 })
  .pipe(
    distinctUntilKeyChanged('best'),
    takeWhile(({ best }) => best.train.r2 < 0.999, true),
    takeUntil(fromEvent(process, 'SIGINT')),
  )
  .subscribe({
    next: ({ generation, best }) => console.log(`${generation}\tR² ${best.train.r2}\t${best.formula}`),
    complete: () => console.log('Cancelled.'),
  });
