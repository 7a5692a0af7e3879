import { proxy, wrap } from 'comlink';
import { DEFAULT_SYMBOLS } from '../../algorithms/default-symbols.js';
import { primitives } from '../../encoding/primitives.js';
import type { Lab, Scene } from '../lab/lab.js';
import { byId, download, fill, make, on, reporting } from './dom.js';
import { EXAMPLES } from './examples.js';
import { Inspector } from './inspector.js';
import { Setup } from './setup.js';
import { draw } from './stage.js';

type Phase = 'empty' | 'reading' | 'ready' | 'searching' | 'halting' | 'paused' | 'done';

const worker = new Worker(new URL('./lab.js', import.meta.url), { type: 'module' });
const isReady = new Promise((resolve) => worker.addEventListener('message', resolve, { once: true }));
const lab = wrap<Lab>(worker);
const setup = new Setup(DEFAULT_SYMBOLS, Object.keys(primitives));
const inspector = new Inspector(lab);

let file: File | undefined;
let scene: Scene | undefined;
let isStopping = false;

const isBusy = () => ['reading', 'searching', 'halting'].includes(document.body.dataset.phase as Phase);

/** The style sheet shows each element in the phases that it lists. */
function enter(phase: Phase, focus?: string): void {
  const hadFocus = byId('controls').contains(document.activeElement);
  document.body.dataset.phase = phase;
  for (const element of Array.from(document.querySelectorAll<HTMLButtonElement>('[data-idle]')))
    element.disabled = isBusy();
  if (focus && hadFocus) byId(focus).focus();
}

function show(next: Scene): void {
  scene = next;
  fill('status', next.status);
  draw(next, inspector.formula, pick);
}

function pick(formula: string): Promise<void> {
  const shown = reporting('search-error', () => inspector.show(formula));
  draw(scene as Scene, formula, pick);
  return shown;
}

async function load(next: File | undefined): Promise<void> {
  if (!next || isBusy()) return;
  file = next;
  inspector.clear();
  enter('reading');
  fill('search-error', undefined);
  await reporting('file-error', async () => {
    await isReady;
    setup.show(await lab.load(next, setup.reading));
  });
  const error = byId('file-error').textContent;
  if (error?.startsWith('--')) byId<HTMLDetailsElement>('reading').open = true;
  enter(error ? 'empty' : 'ready');
}

async function search(
  run: (show: (scene: Scene) => void) => Promise<Scene>,
  errorId = 'search-error',
): Promise<void> {
  if (isBusy()) return;
  const before = document.body.dataset.phase as Phase;
  let hasBegun = false;
  isStopping = false;
  enter('searching', 'pause');
  function watch(next: Scene): void {
    if (!hasBegun) inspector.clear();
    hasBegun = true;
    document.body.dataset.results = '';
    show(next);
  }
  await reporting(errorId, async () => {
    const last = await run(proxy(watch));
    const isPaused = last.canGoOn && !isStopping;
    show({ ...last, status: last.status.replace(/^Interrupted/, isPaused ? 'Paused' : 'Stopped') });
    await pick(last.leader.formula);
    enter(isPaused ? 'paused' : 'done', isPaused ? 'go-on' : 'start');
  });
  if (isBusy()) enter(hasBegun ? 'ready' : before, 'start');
}

const begin = (start?: string, errorId?: string) =>
  search(
    (watch) => lab.start({ ...setup.settings, start }, byId('budget').value === 'endless', watch),
    errorId,
  );

function halt(stops: boolean): void {
  isStopping = stops;
  if (!isBusy()) {
    show({ ...(scene as Scene), status: (scene as Scene).status.replace('Paused', 'Stopped') });
    enter('done', 'start');
    return;
  }
  enter('halting');
  lab.halt();
}

function loadAnew(next: File | undefined): Promise<void> {
  if (next && !isBusy()) {
    delete document.body.dataset.results;
    for (const field of Array.from(byId('reading').querySelectorAll<HTMLInputElement>('input, select')))
      field.value = '';
  }
  return load(next);
}

fill(
  'examples',
  Object.entries(EXAMPLES).map(([name, example]) =>
    on(make('button', { type: 'button', 'data-idle': '' }, name), 'click', () => loadAnew(example())),
  ),
);
on(byId('file'), 'change', () =>
  loadAnew(byId('file').files?.[0]).then(() => {
    byId('file').value = '';
  }),
);
on(document, 'dragover', (event) => event.preventDefault());
on(document, 'drop', (event) => {
  event.preventDefault();
  loadAnew((event as DragEvent).dataTransfer?.files[0]);
});
on(byId('reading'), 'change', () => load(file));
on(byId('setup'), 'submit', (event) => {
  event.preventDefault();
  begin();
});
on(byId('pause'), 'click', () => halt(false));
on(byId('stop'), 'click', () => halt(true));
on(byId('go-on'), 'click', () => search((watch) => lab.goOn(watch)));
on(byId('refit'), 'click', () =>
  reporting('edit-error', async () => pick(await lab.refit(byId('edit').value))),
);
on(byId('search-on'), 'click', () => begin(byId('edit').value, 'edit-error'));
on(byId('save-data'), 'click', () => file && download(file.name, file));
