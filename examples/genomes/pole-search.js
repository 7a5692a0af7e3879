// A fitness with no table: how soon a controller drops a pole that is hinged on a cart.
import {
  asFunction,
  balanced,
  crossover,
  evaluateAsync,
  generational,
  mutate,
  oneOf,
  onePoint,
  replaceSubtree,
  select,
  serve,
  subtreeCrossover,
  tournament,
  trees,
} from 'cistron';
import { pipe } from 'rxjs';

export const STATE = ['position', 'speed', 'angle', 'spin'];
export const STEPS = 1000;

const [GRAVITY, CART, POLE, HALF_LENGTH, TICK] = [9.8, 1, 0.1, 0.5, 0.02];

/** The steps for which the pole stays within 12° and the cart within 2.4 m. Angles that small need no sines. */
export function stepsBalanced(controller, tilt) {
  const push = asFunction(controller);
  let [position, speed, angle, spin] = [0, 0, tilt, 0];
  for (let step = 0; step < STEPS; step++) {
    const force = push([position, speed, angle, spin]) > 0 ? 10 : -10;
    const drive = force / (CART + POLE);
    const turn = (GRAVITY * angle - drive) / (HALF_LENGTH * (4 / 3 - POLE / (CART + POLE)));
    position += TICK * speed;
    speed += TICK * (drive - (POLE * HALF_LENGTH * turn) / (CART + POLE));
    angle += TICK * spin;
    spin += TICK * turn;
    if (Math.abs(angle) > 0.21 || Math.abs(position) > 2.4) return step;
  }
  return STEPS;
}

/** It is asynchronous, as a call to a simulator would be. */
const stepsLost = async (controller) =>
  [-0.15, -0.05, 0.02, 0.1].reduce((sum, tilt) => sum + STEPS - stepsBalanced(controller, tilt), 0);

export const { poleSearch } = serve({
  poleSearch: () => ({
    space: trees({ functions: ['add', 'sub', 'mul'], maxLength: 15 }),
    populationSize: 200,
    create: balanced(),
    recipe: pipe(
      select({ root: tournament(4), donor: tournament(4) }),
      crossover(subtreeCrossover(), { probability: 0.5 }),
      mutate(oneOf(onePoint(), replaceSubtree()), { onlyCopies: true }),
      evaluateAsync(stepsLost),
    ),
    reinsert: generational(),
    until: ({ front }) => (front.at(-1).fitness[0] === 0 ? 'balanced' : undefined),
  }),
});
