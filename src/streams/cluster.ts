import type { Observable } from 'rxjs';

/** Work for another thread or machine, as plain data. */
export interface Task {
  readonly kind: 'epoch' | 'trial' | 'call';
  /** The URL of the user's code that it needs. */
  readonly module?: string;
  readonly [field: string]: unknown;
}

export type TaskReply =
  { readonly result: unknown } | { readonly error: string; readonly isBadInput?: boolean };

/** One run's hold on some workers. */
export interface Session {
  /** Emits once. Tasks that are given the same `data` object share one copy of it. */
  run(task: Task, data: object): Observable<TaskReply>;
  /** Gives up the tasks that are left, and frees all that it holds. */
  close(): void;
}

/** Machines that take tasks. `cistron/cluster` makes one. */
export interface Cluster {
  open(): Session;
}

/** Receives a sentence about the cluster, such as what a run is waiting for. */
export type Notify = (message: string) => void;
