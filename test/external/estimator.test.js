import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('the scikit-learn estimator can be cross-validated', () => {
  const script = `
import sys, numpy
sys.path.append("examples/python")
from cistron_regressor import CistronRegressor
from sklearn.model_selection import cross_val_score
X = numpy.random.RandomState(0).uniform(1, 2, (40, 2))
estimator = CistronRegressor(["--generations=3", "--threads=1"], [sys.argv[1], "dist/cli/bundle/main.js"])
print(cross_val_score(estimator, X, 3 * X[:, 0] / X[:, 1], cv=2).min())`;
  const printed = execFileSync(process.env.PYTHON ?? 'python3', ['-B', '-c', script, process.execPath], {
    encoding: 'utf8',
  });
  expect(Number(printed)).toBeCloseTo(1, 9);
});
