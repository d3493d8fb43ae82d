"""A tree that is judged inside a database, or a table that is read from one, gives the figures of the same rows as CSV."""
import csv
import json
import math
import random
import subprocess
from pathlib import Path
from typing import Any

from cases import Kind, Row
from engines import Engine, Postgresql, Refused

COLUMNS: list[tuple[str, Kind]] = [("issued", "day"), ("grade", "text"), ("loan", "number"), ("status", "text")]
ROWS = 1000
COPIES = 50_000


def synthetic_loans() -> list[Row]:
    chance = random.Random(1)
    rows = []
    for _ in range(ROWS):
        grade, loan = chance.randrange(4), chance.randrange(4000) / 4
        status = "open" if chance.random() < 0.1 else "bad" if chance.random() < 0.15 * grade + loan / 3000 else "good"
        rows.append([f"202{chance.randrange(3)}-0{chance.randrange(1, 10)}-15", "ABCD"[grade],
                     "" if chance.random() < 0.05 else str(loan), status])
    return rows


class Coppice:
    def __init__(self, program: str, folder: Path) -> None:
        self.program, self.folder = program, folder
        self.peak_kilobytes = 0

    def text(self, *arguments: str | Path) -> str:
        # A child of Python starts with Python's peak of memory, so a small program stands between them.
        peak = self.folder / "peak"
        done = subprocess.run(["time", "-f", "%M", "-o", peak, self.program, *arguments], capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise Refused(done.stderr)
        self.peak_kilobytes = int(peak.read_text())
        return done.stdout

    def figures(self, *arguments: str | Path) -> Any:
        return json.loads(self.text("evaluate", *arguments, "--json"))["models"][0]["test"]

    def columns(self, *arguments: str | Path) -> Any:
        return json.loads(self.text("inspect", *arguments, "--json"))["columns"]

    def table(self, name: str, rows: list[Row]) -> Path:
        with (self.folder / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return self.folder / name


def require_alike(got: Any, wanted: Any, how: str, copies: int = 1) -> None:
    counts = [(got[key], copies * wanted[key]) for key in ("rows", "positives")]
    if any(one != other for one, other in counts) or not math.isclose(got["accuracy_ratio"], wanted["accuracy_ratio"], rel_tol=1e-12):
        raise Refused(f"{how} gives {counts} and {got['accuracy_ratio']}, not {wanted['accuracy_ratio']}")


def check_in_place(program: str, engine: Engine, folder: Path) -> str:
    """Says what agreed, or raises Refused."""
    coppice = Coppice(program, folder)
    table = coppice.table("loans.csv", [[name for name, _ in COLUMNS], *synthetic_loans()])
    project = folder / "loans.coppice"
    coppice.text("train", table, "--target", "status", "--positive", "bad", "--where", "status <> 'open'",
                 "--features", "grade,loan", "--amount", "loan", "--by", "issued", "--save", project)
    wanted = coppice.figures(project, table)
    engine.load("loans", COLUMNS, synthetic_loans())
    statement = coppice.text("export", project, "counting-sql", "--dialect", engine.dialect, "--table", "loans", "--output", "-")
    got = coppice.figures(project, coppice.table("counts.csv", engine.query(statement)), "--in-place", "--period", "year")
    require_alike(got, wanted, "the counting SQL")
    if [period["name"] for period in got["periods"]] != ["2020", "2021", "2022"]:
        raise Refused(f"the counting SQL gives the periods {got['periods']}")
    if not engine.address:
        return "the counts by leaf agree"
    if coppice.columns(engine.address, "--sheet", "loans") != coppice.columns(table):
        raise Refused("the table reads differently from its CSV")
    require_alike(coppice.figures(project, engine.address, "--sheet", "loans", "--in-place"), wanted, "judging in place")
    if not isinstance(engine, Postgresql):
        return "the counts by leaf and the table that is read agree"
    usual = coppice.peak_kilobytes
    many = f"SELECT loans.* FROM loans, generate_series(1, {COPIES})"
    require_alike(coppice.figures(project, engine.address, "--query", many, "--in-place"), wanted, "a large table", COPIES)
    if coppice.peak_kilobytes > 1.1 * usual:
        raise Refused(f"a large table takes {coppice.peak_kilobytes} kB, and a small one {usual} kB")
    return f"the counts agree on {ROWS * COPIES:,} rows too, in {coppice.peak_kilobytes} kB against {usual} kB for {ROWS:,}"
