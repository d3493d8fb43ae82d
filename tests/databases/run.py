"""Runs exported SQL on real databases, and compares every row with `coppice predict`.

Usage: run.py COPPICE [ENGINE...]
"""
import csv
import functools
import math
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from cases import CASES, Case, Model, Row
from engines import ENGINES, Engine, Refused, csv_rows
from in_place import check_in_place

TRAINING_ROWS = 300
SCORED_ROWS = 400


@dataclass(frozen=True)
class Trial:
    model: Model
    project: Path
    expected: Sequence[Mapping[str, str]]  # by the result's usual name


def coppice(*arguments: str | Path) -> str:
    done = subprocess.run([sys.argv[1], *arguments], capture_output=True, check=False)
    if done.returncode != 0:
        sys.exit(f"coppice {' '.join(map(str, arguments))}\n{done.stderr.decode()}")
    return done.stdout.decode()


def write_table(path: Path, case: Case, rows: Sequence[Row]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([[name for name, _ in case.columns()], *rows])


def usual_name(result: str) -> str:
    return result.replace("coppice_", "")


def trials_of(case: Case, folder: Path) -> list[Trial]:
    training, scored, output = (folder / f"{name}.csv" for name in ("training", "scored", "output"))
    write_table(training, case, case.rows(TRAINING_ROWS, False))
    write_table(scored, case, case.rows(SCORED_ROWS, True))
    trials = []
    for index, model in enumerate(case.models):
        project = folder / f"{case.name}-{index}.coppice"
        coppice("train", training, *model.flags, "--save", project)
        if model.shaped:
            subprocess.run([Path(sys.argv[1]).with_name("coppice_shape_tree"), project], check=True)
        coppice("predict", project, scored, "--anyway", "--output", output,
                *(["--model", "logistic", "--reasons"] if model.subject != "sql" else []))
        names, *rows = (row[len(case.columns()):] for row in csv_rows(output.read_text(encoding="utf-8")))
        expected = [dict(zip(map(usual_name, names), row)) for row in rows]
        for row in expected:  # SQL names only a row's first unknown value
            row["check"] = re.split("; (?=New value in|No value in)", row.get("check", ""))[0]
        if len({row["score"] for row in expected}) < 2:
            sys.exit(f"{case.name}, {model.name}: every row has one score, which would prove nothing")
        trials.append(Trial(model, project, expected))
    return trials


def same(ours: str, theirs: str) -> bool:
    try:
        return math.isclose(float(ours), float(theirs), rel_tol=1e-12)
    except ValueError:
        return ours == theirs


@functools.cache
def exported(project: Path, subject: str, dialect: str, table: str) -> str:
    return coppice("export", project, subject, "--dialect", dialect, "--table", table, "--output", "-")


def fault_of(engine: Engine, case: Case, trial: Trial) -> str | None:
    try:
        names, *rows = engine.query(exported(trial.project, trial.model.subject, engine.dialect, case.name))
    except Refused as error:
        return str(error)
    if len({name.casefold() for name in names}) < len(names):
        return f"two results share a name: {names}"
    if len(rows) != len(trial.expected):
        return f"{len(rows)} rows"
    first = max(place for place, name in enumerate(names) if usual_name(name) == "prediction")
    for row in rows:
        results = {"check": "", **dict(zip(map(usual_name, names[first:]), row[first:]))}
        wanted = trial.expected[int(row[0])]
        if not all(name in results and same(value, results[name]) for name, value in wanted.items()):
            return f"{row} should end in {wanted}"
    return None


def checking_fault_of(engine: Engine, case: Case, trial: Trial) -> str | None:
    """A row that is checked for a column of the table itself must be among those counted as faulty."""
    try:
        names, counts = engine.query(exported(trial.project, "checking-sql", engine.dialect, case.name))
    except Refused as error:
        return str(error)
    leads = tuple(f"New value in {name}: " for name, _ in case.columns())
    least = sum(row["check"].startswith(leads) for row in trial.expected)
    if int(counts[0]) != SCORED_ROWS or not least <= int(counts[1]) < SCORED_ROWS / 2:
        return f"{dict(zip(names, counts))} should have {least} faulty rows or a few more"
    return None


def check(name: str, trials: Mapping[str, Sequence[Trial]]) -> bool:
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="coppice-"))) / "engine"
        folder.mkdir(mode=0o700)
        faults = 0
        try:
            engine = ENGINES[name](folder, cleanup)
            version = engine.query(engine.version_query)[1][0].split()[0]
            for case in CASES:
                engine.load(case.name, case.columns(), case.rows(SCORED_ROWS, True))
                for trial in trials[case.name]:
                    if fault := fault_of(engine, case, trial) or checking_fault_of(engine, case, trial):
                        print(f"  {name}, {case.name}, {trial.model.name}: {fault}", flush=True)
                        faults += 1
            print(f"{name} {version}: {check_in_place(sys.argv[1], engine, folder.parent)}", flush=True)
        except Refused as error:
            print(f"{name} could not be run: {error}", flush=True)
            return False
        total = sum(map(len, trials.values()))
        print(f"{name} {version}: {total - faults} of {total} statements agree on all {SCORED_ROWS} rows", flush=True)
    return faults == 0


def main() -> int:
    names = sys.argv[2:] or list(ENGINES)
    if len(sys.argv) < 2 or not set(names) <= set(ENGINES):
        sys.exit(f"{__doc__}The engines are {', '.join(ENGINES)}.")
    with tempfile.TemporaryDirectory(prefix="coppice-") as folder:
        trials = {case.name: trials_of(case, Path(folder)) for case in CASES}
        return 0 if all([check(name, trials) for name in names]) else 1


if __name__ == "__main__":
    sys.exit(main())
