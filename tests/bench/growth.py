"""Look for work that grows faster than its input: growth.py BUILD [DIMENSION...]. Prints a Markdown table.

Each cell is the processor time that ten times as much of one dimension takes, over the time before.
"""
import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
FOLDER = BUILD / "bench/growth"
UNPRUNED = ("--method", "cart", "--prune", "none", "--max-depth", "0", "--min-leaf", "1")
PATIENCE = 120
Lines = Iterable[Iterable[object]]


def noise(rows: int, names: list[str]) -> Lines:
    draw = random.Random(0)
    yield [*names, "y"]
    for _ in range(rows):
        values = [draw.randrange(10**6) for _ in names]
        yield [*values, int(values[0] + draw.randrange(10**6) > 10**6)]


def numbered(count: int) -> list[str]:
    return [f"x{index}" for index in range(count)]


def grouped(rows: int, groups: int, target: Callable[[int, random.Random], object]) -> Lines:
    draw = random.Random(0)
    yield ["number", "group", "y"]
    for row in range(rows):
        yield [draw.random(), f"g{row % groups}", target(row % groups, draw)]


@dataclass
class Dimension:
    size: int
    table: Callable[[int], Lines]
    flags: tuple[str, ...] = ()


DIMENSIONS = {
    "rows": Dimension(30_000, lambda size: noise(size, numbered(5))),
    "columns": Dimension(2_000, lambda size: noise(200, numbered(size - 1))),
    "categories": Dimension(5_000, lambda size: grouped(200_000, size, lambda group, draw: int(draw.random() < 0.2 + group % 2 / 2))),
    "classes": Dimension(100, lambda size: grouped(20_000, 200, lambda group, draw: f"c{(group + draw.randrange(size)) % size}")),
    "leaves": Dimension(3_000, lambda size: noise(size, numbered(3)), UNPRUNED),
    "chain": Dimension(400, lambda size: [["x", "y"], *([row / 2, row % 2] for row in range(size))], (*UNPRUNED, "--test-fraction", "0")),
    "name length": Dimension(10_000, lambda size: noise(1000, [(name + " word") * (size // 7) for name in numbered(3)])),
}
COMMANDS = {
    "inspect": "inspect t.csv",
    "train": "train t.csv --target y --save p.coppice",
    "train --json": "train t.csv --target y --json",
    "evaluate": "evaluate p.coppice t.csv",
    "predict": "predict p.coppice t.csv --output out.csv",
    **{f"export {subject}": f"export p.coppice {subject} --output out.{ending}"
       for subject, ending in (("rules", "txt"), ("sql", "sql"), ("dot", "dot"), ("tree", "svg"), ("cap", "png"), ("report", "pdf"))},
}


def run(*command: object) -> tuple[float, str]:
    """The processor seconds and the output. A command that fails, or outlasts all patience, takes forever."""
    with subprocess.Popen(["timeout", str(PATIENCE), *map(str, command)], cwd=FOLDER, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    return (usage.ru_utime + usage.ru_stime if status == 0 else float("inf")), output


def measure(dimension: Dimension, size: int) -> dict[str, float]:
    (FOLDER / "t.csv").write_text("".join(",".join(map(str, line)) + "\n" for line in dimension.table(size)))
    times = {name: run(BUILD / "bin/coppice", *line.split(), *(dimension.flags if line.startswith("train") else ()))[0]
             for name, line in COMMANDS.items()}
    tabs = run(BUILD / "bin/coppice_bench", "tabs", "p.coppice")[1]
    return times | {name: float(seconds) for name, seconds in (line.split("\t") for line in tabs.splitlines())}


def cell(small: float, large: float) -> str:
    return f"{large / max(small, 0.01):.0f}× ({large:.2g} s)"


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    chosen = {name: DIMENSIONS[name] for name in sys.argv[2:] or DIMENSIONS}
    results = [(measure(each, each.size), measure(each, 10 * each.size)) for each in chosen.values()]
    print("\n| Ten times the | " + " | ".join(chosen) + " |\n" + "| --- " * (len(chosen) + 1) + "|")
    for job in results[0][0]:
        print(f"| {job} | " + " | ".join(cell(small.get(job, 0), large.get(job, float("inf"))) for small, large in results) + " |")
