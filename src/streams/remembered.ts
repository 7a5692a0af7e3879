import { connectable, type Observable, ReplaySubject } from 'rxjs';

/** Replays to each later subscriber what its source has emitted since it was connected. */
export const remembered = <T>(source: Observable<T>) =>
  connectable(source, { connector: () => new ReplaySubject<T>(), resetOnDisconnect: false });
