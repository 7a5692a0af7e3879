import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('workers start in a program that is given on the command line', () => {
  const program = `
    import { fit } from 'cistron';
    const table = { x: [1, 2, 3, 4], y: [3, 5, 7, 9] };
    const { train } = await fit(table, { offload: true, threads: 1, generations: 2 });
    console.log(train.r2);`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '--eval', program]);
  expect(Number(printed)).toBeCloseTo(1, 9);
});
