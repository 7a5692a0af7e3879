import { type Content, makerFor, nodesOf } from '../views/elements.js';

export const make = makerFor(document);

export const byId = <Kind extends HTMLElement = HTMLInputElement>(id: string): Kind =>
  document.getElementById(id) as Kind;

export const fill = (id: string, content: Content): void => byId(id).replaceChildren(...nodesOf(content));

export function on<Target extends EventTarget>(
  target: Target,
  event: string,
  listener: (event: Event) => void,
): Target {
  target.addEventListener(event, listener);
  return target;
}

/** Runs an action, and shows its error, if any, in the element with this id. */
export async function reporting(id: string, action: () => Promise<unknown>): Promise<void> {
  fill(id, undefined);
  try {
    await action();
  } catch (error) {
    fill(id, (error as Error).message);
  }
}

const SECONDS_TO_SAVE = 60;

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 1000 * SECONDS_TO_SAVE);
}

/** Lets the page draw and answer input. */
export const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));
