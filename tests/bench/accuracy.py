"""Compare holdout accuracy ratios with the peers': accuracy.py COPPICE. Prints a Markdown table.

Run it with the Python that has the peers. All models get the same five splits of each table.
"""
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy
from sklearn import datasets, metrics, model_selection, tree

SEEDS = range(5)
LEAVES = 16
OURS: dict[str, list[str]] = {
    "Guided": ["--method", "guided"], f"Guided, {LEAVES} leaves": ["--method", "guided", "--max-leaves", str(LEAVES)],
    "Classic CART": ["--method", "cart"], "Scorecard": ["--model", "logistic"], "Boosting": ["--model", "boosting"]}


def tables() -> Iterator[tuple[str, Any, Any]]:
    """Each with its name, its features and a target of 0 and 1."""
    features, benign = datasets.load_breast_cancer(return_X_y=True)
    yield "breast cancer", features, benign
    features, progression = datasets.load_diabetes(return_X_y=True, scaled=False)
    yield "diabetes, above the median", features, progression > numpy.median(progression)
    features, digit = datasets.load_digits(return_X_y=True)
    yield "digits, odd", features, digit % 2
    features, value = datasets.make_friedman1(2000, noise=3, random_state=0)
    yield "synthetic: Friedman 1, top fifth", features, value > numpy.quantile(value, 0.8)
    features, label = datasets.make_classification(5000, 20, n_informative=6, weights=[0.92], flip_y=0.05, random_state=0)
    yield "synthetic: clusters, 10% positive", features, label


def our_ratio(path: Path, seed: int, flags: list[str]) -> float:
    command = [sys.argv[1], "train", str(path), "--target", "y", "--positive", "1", "--split", "shuffle", "--seed", str(seed), "--json"]
    output = subprocess.run(command + flags, capture_output=True, check=True).stdout
    return float(json.loads(output)["models"][0]["test"]["accuracy_ratio"])


def tree_scores(features: Any, target: Any, holdout: Any) -> Any:
    """With its smallest leaf tuned by cross-validation."""
    search = model_selection.GridSearchCV(tree.DecisionTreeClassifier(max_leaf_nodes=LEAVES, random_state=0),
                                          {"min_samples_leaf": [1, 5, 10, 20, 40]}, scoring="roc_auc")
    return search.fit(features, target).predict_proba(holdout)[:, 1]


def lightgbm_scores(features: Any, target: Any, holdout: Any) -> Any:
    """The mean of five models, stopped early, each on its own fifth of the rows."""
    import lightgbm
    options = dict(objective="binary", learning_rate=0.07, num_leaves=16, feature_fraction=0.5, bagging_fraction=0.8,
                   bagging_freq=1, lambda_l2=5, num_threads=1, verbose=-1)
    models = lightgbm.cv(options, lightgbm.Dataset(features, target), 400, nfold=5, return_cvbooster=True,
                         callbacks=[lightgbm.early_stopping(25, verbose=False)])["cvbooster"]
    return numpy.mean(models.predict(holdout), axis=0)


def peer_ratio(scores_of: Callable[[Any, Any, Any], Any], features: Any, target: Any, seed: int) -> float:
    learned, holdout, outcomes, held_outcomes = model_selection.train_test_split(features, target, test_size=0.3, random_state=seed)
    try:
        return 2 * float(metrics.roc_auc_score(held_outcomes, scores_of(learned, outcomes, holdout))) - 1
    except ImportError:
        return math.nan


def print_row(name: str, ratios: list[float]) -> None:
    print("|", " | ".join([name, *("absent" if math.isnan(ratio) else f"{ratio:.3f}" for ratio in ratios)]), "|", flush=True)


def main() -> None:
    peers = {f"scikit-learn, {LEAVES} leaves": tree_scores, "LightGBM": lightgbm_scores}
    print("\n|", " | ".join(["Holdout accuracy ratio", *OURS, *peers]), "|")
    print("|" + " --- |" * (1 + len(OURS) + len(peers)))
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, features, outcomes in tables():
            target = outcomes.astype(int)
            header = ",".join([*(f"x{index}" for index in range(features.shape[1])), "y"])
            numpy.savetxt(path, numpy.column_stack([features, target]), "%.10g", ",", header=header, comments="")
            rows.append([fmean(our_ratio(path, seed, flags) for seed in SEEDS) for flags in OURS.values()] +
                        [fmean(peer_ratio(peer, features, target, seed) for seed in SEEDS) for peer in peers.values()])
            print_row(name, rows[-1])
    print_row("mean", [fmean(column) for column in zip(*rows)])


if __name__ == "__main__":
    main()
