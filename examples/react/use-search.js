import { fitStream } from 'cistron';
import { useEffect, useState } from 'react';
import { auditTime } from 'rxjs';

/** The latest progress of a search. Unmounting unsubscribes, which stops the search and ends its workers. */
export function useSearch(table, timeLimit) {
  const [state, setState] = useState({});
  useEffect(() => {
    const subscription = fitStream(table, { timeLimit })
      .pipe(auditTime(100))
      .subscribe({
        next: (progress) =>
          setState({ progress, shown: progress.stopReason ? progress.result() : progress.best }),
        error: (error) => setState({ error }),
      });
    return () => subscription.unsubscribe();
  }, [table, timeLimit]);
  return state;
}
