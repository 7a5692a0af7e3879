"""A scikit-learn estimator over the cistron command."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_array, check_is_fitted, check_X_y


class CistronRegressor(RegressorMixin, BaseEstimator):
    """`flags` are those of `cistron fit`. In `formula_`, the columns are x0, x1 and so on."""

    def __init__(self, flags=(), command=("npx", "--no", "cistron")):
        self.flags = flags
        self.command = command

    def _run(self, *words):
        done = subprocess.run([*self.command, *words], capture_output=True, encoding="utf-8")
        if done.returncode:
            raise RuntimeError(done.stderr)
        return done.stdout

    def fit(self, X, y):
        X, y = check_X_y(X, y, y_numeric=True)
        self.n_features_in_ = X.shape[1]
        header = ",".join([*(f"x{at}" for at in range(X.shape[1])), "y"])
        with tempfile.TemporaryDirectory() as folder:
            table, model = (str(Path(folder, name)) for name in ("table.csv", "model.json"))
            np.savetxt(table, np.column_stack([X, y]), delimiter=",", header=header, comments="")
            self.result_ = json.loads(self._run("fit", table, *self.flags, "--json", "--quiet", "--out", model))
            self.source_ = self._run("export", model, "--format", "python")
        self.formula_ = self.result_["formula"]
        return self

    def predict(self, X):
        check_is_fitted(self)
        X = check_array(X)
        if X.shape[1] != self.n_features_in_:
            raise ValueError(f"X has {X.shape[1]} columns, and the fit had {self.n_features_in_}.")
        module = {}
        exec(self.source_, module)
        return np.zeros(len(X)) + module["predict"]({f"x{at}": column for at, column in enumerate(X.T)})
