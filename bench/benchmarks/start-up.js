import { MAIN, timed } from '../commands.js';
import { growth } from '../speed-up.js';
import { median } from '../statistics.js';
import { generated, written } from '../tables.js';

export const title = 'whole processes, over the time of `node -e 0`';

export async function* measure(scale) {
  const file = written(generated(250));
  const commands = [
    ['-e', '0'],
    [MAIN, '--help'],
    [MAIN, 'fit', file, '--generations=0', '--quiet'],
  ];
  const rounds = [];
  for (let round = 0; round < 21 * scale; round++) {
    const walls = [];
    for (const words of commands) walls.push((await timed(process.execPath, words)).wall);
    rounds.push(walls);
  }
  const [bare, help, first] = commands.map((_, at) => median(rounds.map((walls) => walls[at])));
  yield `cistron --help                         ${growth(help / bare, 2)}`;
  yield `a first generation on 250 rows, tidied ${growth(first / bare, 6)}`;
}
