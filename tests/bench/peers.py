"""Time one peer: peers.py JOB [TABLE]. Prints the seconds of the job alone, or nothing if its library is absent."""
import os
import sys
import time
from collections.abc import Callable

CORES = len(os.sched_getaffinity(0))


def fitting(job: str, path: str) -> Callable[[], object]:
    import pandas
    table = pandas.read_csv(path)
    for name in table.select_dtypes(exclude="number"):
        table[name] = table[name].astype("category").cat.codes
    features, target = table.drop(columns="bad").to_numpy(dtype=float), table["bad"].to_numpy()
    if job == "lightgbm":
        import lightgbm
        one_tree = dict(objective="l2", num_leaves=1024, max_depth=10, min_data_in_leaf=1, force_col_wise=True,
                        num_threads=CORES, verbose=-1)
        return lambda: lightgbm.train(one_tree, lightgbm.Dataset(features, target), num_boost_round=1)
    if job == "boosting":  # five models, stopped early, each on its own fifth of the rows
        import lightgbm
        options = dict(objective="binary", learning_rate=0.07, num_leaves=16, feature_fraction=0.5, bagging_fraction=0.8,
                       bagging_freq=1, lambda_l2=5, num_threads=CORES, verbose=-1)
        return lambda: lightgbm.cv(options, lightgbm.Dataset(features, target), 400, nfold=5,
                                   callbacks=[lightgbm.early_stopping(25, verbose=False)])
    from sklearn import ensemble, tree
    model = {
        "depth10": tree.DecisionTreeClassifier(max_depth=10),
        "leaf100": tree.DecisionTreeClassifier(max_depth=10, min_samples_leaf=100),
        "full": tree.DecisionTreeClassifier(),
        "regression": tree.DecisionTreeRegressor(max_depth=10),
        "forest": ensemble.RandomForestClassifier(100, n_jobs=CORES),
    }[job]
    return lambda: model.fit(features, target)


def prepared(job: str, path: str) -> Callable[[], object]:
    if job in ("polars", "pandas"):
        library = __import__(job)
        return lambda: library.read_csv(path)
    if job == "categories":  # text columns are coded, as Coppice codes them
        import polars
        coded = {name: polars.Categorical for name, kind in polars.read_csv(path, n_rows=1000).schema.items() if kind == polars.String}
        return lambda: polars.read_csv(path, schema_overrides=coded)
    if job == "calamine":
        from python_calamine import CalamineWorkbook
        return lambda: CalamineWorkbook.from_path(path).get_sheet_by_index(0)
    if job == "imports":
        return lambda: (__import__("pandas"), __import__("sklearn.tree"))
    if job == "auc":
        import numpy
        from sklearn.metrics import roc_auc_score
        scores, draws = numpy.random.default_rng(0).random((2, 1_000_000))
        labels = draws < scores
        return lambda: roc_auc_score(labels, scores)
    return fitting(job, path)


if __name__ == "__main__":
    try:
        work = prepared(sys.argv[1], sys.argv[-1])
    except ImportError:
        sys.exit()
    start = time.perf_counter()
    work()
    print(time.perf_counter() - start)
