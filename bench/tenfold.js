const SECONDS = 0.2;

/** The least of as many repeats as fit in a short while, in milliseconds. */
async function leastTime(work, seconds) {
  let least = Infinity;
  for (const until = performance.now() + 1000 * seconds; performance.now() < until; ) {
    const start = performance.now();
    await work();
    least = Math.min(least, performance.now() - start);
  }
  return least;
}

/** Times each feature at its size and at ten times that. `ONLY` picks those whose name contains it. */
export async function* tenfold(features, scale) {
  for (const [name, [unit, size, prepare]] of Object.entries(features)) {
    if (!name.includes(process.env.ONLY ?? '')) continue;
    const small = await prepare(size);
    await small();
    const before = await leastTime(small, SECONDS * scale);
    const after = await leastTime(await prepare(10 * size), SECONDS * scale);
    yield `${name.padEnd(28)}${`${size} ${unit}`.padStart(14)}${before.toPrecision(3).padStart(10)} ms   tenfold ${(after / before).toFixed(1)}×`;
  }
}
