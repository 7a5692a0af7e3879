import type { Scene } from '../lab/lab.js';
import { sentences } from '../views/elements.js';
import { sectionsFor } from '../views/sections.js';
import { byId, fill, make, on } from './dom.js';

const sections = sectionsFor(document);

/** Draws a search. `picked` is the formula that the user looks at, if that is not simply the leader. */
export function draw(
  { front, history, leader, notes }: Scene,
  picked: string | undefined,
  pick: (formula: string) => void,
): void {
  const marked = picked ?? leader.formula;
  if (picked === undefined) fill('headline', sections.headline(leader));
  fill('notes', sentences(make, marked === leader.formula ? notes : []));

  const charts = sections.searchCharts(front, history, marked);
  // A click would be lost if the search redrew between pressing and letting go.
  for (const [at, circle] of Array.from(charts.querySelectorAll('.members circle')).entries())
    on(circle, 'pointerdown', () => pick(front[at].formula));
  fill('search-charts', charts);

  // Whoever is working in the list does not want it to move.
  const revealsChoice = !byId('front').matches(':hover, :focus-within');
  const buttons = () => Array.from(byId('front').querySelectorAll('button'));
  const focused = buttons().indexOf(document.activeElement as HTMLButtonElement);
  const button = ({ formula }: Scene['front'][number]) => {
    const element = make('button', { type: 'button', 'aria-pressed': `${formula === marked}` }, formula);
    on(element, 'pointerdown', () => pick(formula));
    return on(element, 'click', (event) => (event as MouseEvent).detail === 0 && pick(formula));
  };
  fill('front', sections.frontTable(front, button));
  const row = byId('front').querySelector<HTMLElement>('tr:has([aria-pressed="true"])');
  if (row && revealsChoice) byId('front').scrollTop = row.offsetTop - byId('front').clientHeight / 2;
  if (focused >= 0) buttons()[Math.min(focused, front.length - 1)].focus({ preventScroll: true });
}
