"""Time Coppice beside its peers: run.py BUILD PEERS_PYTHON [GROUP...]. Prints Markdown tables.

Tables are generated once into BUILD/bench. To time a table of your own, put it there as plain-1000000.csv,
with its target named bad.
"""
import functools
import json
import math
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

BUILD, PEERS_PYTHON = Path(sys.argv[1]), sys.argv[2]
COPPICE, BENCH, TABLES = BUILD / "bin/coppice", BUILD / "bin/coppice_bench", BUILD / "bench"
MILLION = 1_000_000
UNPRUNED = ["--target", "bad", "--as-is", "--method", "cart", "--prune", "none", "--test-fraction", "0"]


@dataclass
class Run:
    output: str
    seconds: float
    megabytes: float


def run(*command: object) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {command}")
    return Run(output, time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


def table(kind: str = "plain", rows: int = MILLION, extension: str = "csv") -> Path:
    path = TABLES / f"{kind}-{rows}.{extension}"
    if not path.exists():
        TABLES.mkdir(exist_ok=True)
        run(BENCH, "generate", path, kind, rows)
    return path


@functools.cache
def peer(job: str, path: Path | None = None) -> float:
    """The best of three runs, or a single one if it takes long."""
    times: list[float] = []
    while len(times) < 3 and not (times and times[0] > 3):
        times.append(float(run(PEERS_PYTHON, Path(__file__).with_name("peers.py"), job, path).output or math.nan))
    return min(times)


def best_of_three(phase: str, *arguments: object) -> Run:
    """The run in which a phase of the command was quickest, with that phase's time."""
    runs = [run(COPPICE, *arguments, "--json") for _ in range(3)]
    return min((Run("", json.loads(each.output)["seconds"][phase], each.megabytes) for each in runs), key=lambda each: each.seconds)


def fit(path: Path, depth: int, min_leaf: int = 1, *flags: object) -> Run:
    return best_of_three("fit", "train", path, *UNPRUNED, "--max-depth", depth, "--min-leaf", min_leaf, *flags)


def fit_all(path: Path, *flags: object) -> float:
    return best_of_three("fit", "train", path, "--target", "bad", "--as-is", "--test-fraction", "0", *flags).seconds


def whole_process(path: Path, *flags: str) -> Run:
    runs = [run(COPPICE, "train", path, "--target", "bad", "--cap-image", TABLES / "cap.png", *flags) for _ in range(3)]
    return min(runs, key=lambda each: each.seconds)


def timings(*job: object) -> dict[str, float]:
    return {name: float(seconds) for name, seconds in (line.split("\t") for line in run(BENCH, *job).output.splitlines())}


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def versus(job: str, seconds: float, name: str, theirs: float) -> None:
    row(job, f"{seconds:.3f} s", *([f"{name} absent", ""] if math.isnan(theirs) else [f"{name} {theirs:.2f} s", f"{theirs / seconds:.1f}×"]))


def reading() -> None:
    heading("Reading a million rows", "Coppice", "Peer", "Speed-up")
    for job, path in (("21 number columns", table()), ("mostly text", table("text"))):
        ours = best_of_three("read", "inspect", path)
        for name in ("polars", "pandas"):
            versus(f"{job}, {path.stat().st_size / 1e6:.0f} MB (peak {ours.megabytes:.0f} MB)", ours.seconds, name, peer(name, path))


def workbooks() -> None:
    heading("A workbook of 100,000 rows", "Coppice", "Peer", "Speed-up")
    source, project, path = table(rows=100_000), TABLES / "book.coppice", TABLES / "book.xlsx"
    run(COPPICE, "train", source, "--target", "bad", "--save", project)
    written = min(run(COPPICE, "predict", project, source, "--output", path).seconds for _ in range(3))
    row("score and write, whole process", f"{written:.3f} s", "", "")
    ours = best_of_three("read", "inspect", path)
    versus(f"read it, {path.stat().st_size / 1e6:.0f} MB (peak {ours.megabytes:.0f} MB)", ours.seconds, "calamine", peer("calamine", path))


def quoted() -> None:
    heading("Reading a million rows of quoted text", "Coppice", "Peer", "Speed-up")
    for job, kind in (("as R writes it", "r"), ("as SAS writes it", "sas"), ("with identifiers and remarks", "text")):
        ours = best_of_three("read", "inspect", table(kind))
        versus(f"{job}, {table(kind).stat().st_size / 1e6:.0f} MB", ours.seconds, "polars, categorical", peer("categories", table(kind)))


def preparing() -> None:
    heading("Preparing a million rows", "Time", "Reading", "Share")
    for job, path, *flags in (
        ("filter that keeps 92%, 21 number columns", table(), "--where", "x0 > -1.5 AND x19 >= 50"),
        ("derived ratio", table(), "--derive", "r=ln(x10) / (1 + abs(x1))"),
        ("filter by date and list, mostly text", table("text"), "--where", "x1 >= '2015-06-01' AND x5 NOT IN ('value 1')"),
        ("derived category", table("text"), "--derive", "r=CASE WHEN year(x1) < 2018 THEN x4 ELSE 'late' END"),
    ):
        ours, read = best_of_three("prepare", "inspect", path, *flags).seconds, best_of_three("read", "inspect", path).seconds
        row(job, f"{ours:.3f} s", f"{read:.3f} s", f"{ours / read:.0%}")


def trees() -> None:
    heading("One tree, binning included", "Coppice", "Peer", "Speed-up")
    usual = fit(table(), 10).seconds
    versus("depth 10", usual, "scikit-learn", peer("depth10", table()))
    versus("depth 10", usual, "LightGBM (binned)", peer("lightgbm", table()))
    for job, path, depth, min_leaf, theirs in (
        ("fully grown", table(), 0, 1, "full"),
        ("fully grown, 100,000 rows", table(rows=100_000), 0, 1, "full"),
        ("regression, depth 10", table("regression"), 10, 1, "regression"),
        ("6 classes, depth 10", table("classes"), 10, 1, "depth10"),
        ("10% missing, depth 10", table("missing"), 10, 1, "depth10"),
        ("5 category columns, depth 10", table("categories"), 10, 1, "depth10"),
        ("leaves of 100 rows, depth 10", table(), 10, 100, "leaf100"),
    ):
        versus(job, fit(path, depth, min_leaf).seconds, "scikit-learn", peer(theirs, path))


def weights() -> None:
    heading("A depth-10 tree on a million rows", "Weighted", "Unweighted", "Ratio")
    by_column = ["--weight", "x13"]  # log-normal, and unrelated to the target
    for job, path, criterion, flags in (
        ("sampling weights", table(), "gini", by_column),
        ("population rate", table(), "gini", ["--population-rate", "0.02"]),
        ("sampling weights, entropy", table(), "entropy", by_column),
        ("sampling weights, 6 classes", table("classes"), "gini", by_column),
        ("sampling weights, regression", table("regression"), "gini", by_column),
    ):
        shared = ["--ignore", "x13", "--criterion", criterion]
        ours, plain = fit(path, 10, 1, *shared, *flags).seconds, fit(path, 10, 1, *shared).seconds
        row(job, f"{ours:.3f} s", f"{plain:.3f} s", f"{ours / plain:.1f}×")


def scaling() -> None:
    heading("Ten million rows against one million", "Time", "Ratio", "Peak memory", "Ratio")
    paths = (table(), table(rows=10 * MILLION))
    for job, (small, large) in (("reading", [best_of_three("read", "inspect", path) for path in paths]),
                                ("depth 10", [fit(path, 10) for path in paths]),
                                ("whole process at the defaults", [whole_process(path) for path in paths])):
        row(job, f"{large.seconds:.2f} s", f"{large.seconds / small.seconds:.1f}×", f"{large.megabytes:,.0f} MB", f"{large.megabytes / small.megabytes:.1f}×")


def models() -> None:
    heading("Models and figures", "Coppice", "Peer", "Speed-up")
    path = table(rows=100_000)
    versus("forest of 100 trees, 100,000 rows", fit_all(path, "--model", "forest", "--trees", 100), "scikit-learn", peer("forest", path))
    versus("CAP and interval, a million distinct scores", min(timings("cap")["cap"] for _ in range(3)), "roc_auc_score", peer("auc"))
    runs = [timings("scoring", table()) for _ in range(3)]
    score, read = (min(each[name] for each in runs) for name in ("score", "read"))
    row("read, score with a tree and write a million rows", f"{score:.3f} s", f"reading alone {read:.3f} s", f"{score / read:.1f}× as long")


def learning() -> None:
    heading("The guided tree and boosting", "Coppice", "Peer", "Speed-up")
    whole = whole_process(table())
    versus(f"file to the default tree (peak {whole.megabytes:.0f} MB)", whole.seconds, "scikit-learn's depth-10 fit", peer("depth10", table()))
    row("the same with --as-is", f"{whole_process(table(), '--as-is').seconds:.3f} s", "", "")
    row("the same on 5,000 rows", f"{whole_process(table(rows=5000)).seconds:.3f} s", "", "")
    path = table(rows=100_000)
    versus("boosting, 100,000 rows", fit_all(path, "--model", "boosting"), "LightGBM", peer("boosting", path))


def validation() -> None:
    heading("The Validate tab's figures, a million rows", "Time", "Training the classic tree", "Share")
    runs = [timings("validation", table()) for _ in range(3)]
    best = {name: min(each[name] for each in runs) for name in runs[0]}
    training = best.pop("train")
    for name, seconds in best.items():
        row(name, f"{seconds:.3f} s", f"{training:.3f} s", f"{seconds / training:.0%}")


def jobs_on(rows: int) -> dict[str, float]:
    runs = [timings("deciding", table("wide", rows)) for _ in range(3)]
    join = ["inspect", table("keyed", rows), "--as-is", "--join", table("shuffled", rows), "--on", "x0"]
    return {f"{name}, 50 columns": min(each[name] for each in runs) for name in runs[0]} | {
        "read and join two tables": best_of_three("read", *join).seconds,
        "CHAID": fit_all(table(rows=rows), "--method", "chaid"),
        "scorecard": fit_all(table(rows=rows), "--model", "logistic"),
    }


def jobs() -> None:
    heading("Job", "A million rows", "Against 100,000")
    small = jobs_on(100_000)
    for name, seconds in jobs_on(MILLION).items():
        row(name, f"{seconds:.3f} s", f"{seconds / small[name]:.1f}×")


def accuracy() -> None:
    subprocess.run([PEERS_PYTHON, Path(__file__).with_name("accuracy.py"), COPPICE], check=True)


def startup_seconds() -> float:
    start = time.perf_counter()
    with subprocess.Popen([BENCH, "startup"], stdout=subprocess.PIPE) as child:
        assert child.stdout
        child.stdout.readline()
        return time.perf_counter() - start


def window() -> None:
    heading("Start-up", "Coppice", "Peer", "Speed-up")
    versus("until the window is drawn", min(startup_seconds() for _ in range(3)), "importing pandas and sklearn.tree", peer("imports"))
    heading("In the window, a million rows", "Time")
    for name, seconds in (timings("window", table()) | timings("models", table())).items():
        row(name, f"{1000 * seconds:.1f} ms")
    for name, seconds in timings("scorecard", table(rows=100_000)).items():
        row(f"{name}, 100,000 rows", f"{1000 * seconds:.1f} ms")
    for name, seconds in timings("cancel", table()).items():
        row(f"cancel {name}, at worst", f"{1000 * seconds:.0f} ms")
    undo = timings("undo", table())
    row(f"slowest undo of 200 edits, which add {undo['200 edits'] / 1e6:.0f} MB to a table of {undo['table'] / 1e6:.0f} MB", f"{1000 * undo['undo']:.0f} ms")


def growth() -> None:
    subprocess.run([sys.executable, Path(__file__).with_name("growth.py"), BUILD], check=True)


if __name__ == "__main__":
    groups = {group.__name__: group for group in (reading, quoted, workbooks, preparing, trees, weights, scaling, models, learning, validation, jobs, accuracy, window, growth)}
    if unknown := set(sys.argv[3:]) - set(groups):
        raise SystemExit(f"No group named {', '.join(unknown)}. Choose from {', '.join(groups)}.")
    for chosen in sys.argv[3:] or groups:
        groups[chosen]()
