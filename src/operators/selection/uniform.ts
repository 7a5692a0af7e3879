import type { Selector } from '../stages/select.js';

/** Picks any member, each as likely as the next. */
export const uniform =
  (): Selector =>
  ({ members }) =>
  (random) =>
    random.pick(members);
