"""Synthetic tables on which SQL tends to go wrong, and the models to train on them."""
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from typing import Literal

# A moment is held in the database's own type for one; zoned text is held as the file has it. A truth is Yes or
# No in the file, and a code has leading zeros there.
Kind = Literal["whole", "number", "text", "day", "timestamp", "moment", "zoned text", "time", "truth", "code"]
Row = list[str]  # an empty cell is missing


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    draw: Callable[[random.Random], str]
    unseen: str = ""  # a value that only the scored table has
    complete: bool = False  # only the scored table has it missing


@dataclass(frozen=True)
class Model:
    name: str
    flags: Sequence[str] = ()
    subject: str = "sql"
    shaped: bool = False  # made again by hand, with bands, groups, branches for missing values, names and decisions


@dataclass(frozen=True)
class Case:
    name: str
    fields: Sequence[Field]
    models: Sequence[Model]

    def columns(self) -> list[tuple[str, Kind]]:
        return [("id", "whole"), *((field.name, field.kind) for field in self.fields), ("y", "text"), ("z", "number")]

    def rows(self, count: int, for_scoring: bool) -> list[Row]:
        """The class y follows every field. The number z is noise, so a full tree of it tells all values apart."""
        dice = random.Random(f"{self.name} {for_scoring}")
        rows = []
        for index in range(count):
            cells = ["" if dice.random() < 0.08 and (for_scoring or not field.complete) else field.draw(dice)
                     for field in self.fields]
            risk = sum(random.Random(cell.strip()[:13]).random() - 0.5 for cell in cells)
            if for_scoring and index % 9 == 0:
                cells = [field.unseen or cell for field, cell in zip(self.fields, cells)]
            outcome = "it's \\ bad 😀" if risk + dice.gauss(0, 0.2) > 0 else "göod"
            rows.append([str(index), *cells, outcome, str(dice.randrange(1000) / 8)])
        return rows


def one_of(*values: str) -> Callable[[random.Random], str]:
    return lambda dice: dice.choice(values)


def near_a_turn(dice: random.Random) -> datetime:
    """Within a day of the end of a year or of February, or of New York's change of clocks."""
    turn = dice.choice([(1999, 12, 31), (2000, 2, 29), (2023, 3, 1), (2024, 3, 10), (2024, 11, 3), (2100, 2, 28)])
    return datetime(*turn) + timedelta(minutes=30 * dice.randrange(-48, 96))


def zoned(dice: random.Random) -> str:
    zone = timezone(timedelta(minutes=dice.choice([0, 0, 120, 330, -210, -660])))
    moment = near_a_turn(dice) + timedelta(milliseconds=dice.choice([0, 0, 250]))
    return moment.replace(tzinfo=zone).isoformat().replace("+00:00", "Z")


def zoned_anyhow(dice: random.Random) -> str:
    return near_a_turn(dice).isoformat(dice.choice(" T")) + dice.choice(["Z", "+02", "-0330", "+05:45", " UTC", ""])


WHOLE_TREE = ("--test-fraction", "0", "--prune", "none", "--min-leaf", "1")


def usual_models(*steps: str) -> list[Model]:
    classes = ("--target", "y", "--ignore", "id,z", *steps)
    return [Model("tree", (*classes, *WHOLE_TREE, "--max-depth", "7")),
            Model("multiway tree", (*classes, *WHOLE_TREE, "--max-depth", "3", "--branches", "multiway")),
            Model("hand-built tree", (*classes, *WHOLE_TREE, "--max-depth", "1"), shaped=True),
            Model("guided tree", (*classes, "--method", "guided")),
            Model("scorecard", (*classes, "--test-fraction", "0", "--model", "logistic"), "scorecard-sql")]


def values_of(column: str, *steps: str) -> Model:
    """A tree with a leaf for each of the column's values."""
    return Model(" ".join(steps) or column, ("--target", "z", "--features", column, *steps, *WHOLE_TREE))


def formulas(*texts: str) -> list[Model]:
    return [values_of("f", "--derive", f"f={text}") for text in texts]


TEXTS = ("a", "A", "a ", " b", "ä", "ß", "ss", "CORP\\tom", "CORP\\ann", "end\\", "O'Brien", 'say "hi"', "100%", "${x}",
         "$(x)", "two\nlines", "😀", "😎", "-- no;")
ODD_NAME = "it's \"a\" `b` [c]"
DAY = Field("day", "day", lambda dice: near_a_turn(dice).date().isoformat())
TIME = Field("time", "time", lambda dice: f"{dice.randrange(24):02}:{dice.choice([0, 30]):02}:{dice.choice([0, 0, 15]):02}")
DEEP = "".join(f"case when a > {step} then " for step in range(-6, 6)) + "b" + "".join(f" else {step} end" for step in range(12))

CASES = [
    Case("text", [Field("c", "text", one_of(*TEXTS), "Ä"), Field(ODD_NAME, "text", one_of("x", "X", "é", "e"), "E")],
         [*usual_models(), values_of("c"), values_of("c", "--order", f"{ODD_NAME}=X,e,x,é"),
          values_of(ODD_NAME, "--order", f"{ODD_NAME}=X,e,x,é"), values_of("c", "--missing-in", "c=A,end\\"),
          *formulas("c = 'a'", "c in ('ss', 'CORP\\tom', '😀')", "case c when 'A' then 'x' when 'a' then 'X' else c end",
                    "coalesce(c, 'É') <> 'É'")]),
    Case("spellings", [Field("state", "text", one_of("Late", "Late\u00a0", "On\u00a0time", "Cafe\u0301", "Café"), " LATE"),
                       Field("paid", "truth", one_of("Yes", "No")), Field("branch", "code", one_of("007", "012", "100"), "5", True),
                       Field("n", "whole", one_of("1", "2", "3"), complete=True)],
         [*usual_models(), values_of("state"), values_of("branch", "--order", "branch=012,007,100"),
          *formulas("(state = 'Late') + 2 * (paid = 'Yes') + 4 * (branch = '007')")]),
    Case("codes", [Field("age", "whole", lambda dice: str(dice.choice([-999, 9999999, *range(20, 40)])), complete=True),
                   Field("state", "text", one_of("Late", "Late", "LATE", "late.", "On time"))], usual_models()),
    Case("names", [Field("Score", "whole", lambda dice: str(dice.randrange(300, 320))),
                   Field("LEAF", "text", one_of("oak", "elm")), Field("prediction", "number", one_of("0.1", "0.3")),
                   Field("coppice_score", "whole", one_of("1", "2")), Field("t", "whole", one_of("1", "2"))],
         usual_models("--derive", "points=Score / 7")),
    Case("numbers", [Field("a", "whole", lambda dice: str(dice.randrange(-7, 8))),
                     Field("b", "number", one_of("0", "0.1", "0.25", "-2.5", "1e-9", "3e20", "1234.5678")),
                     Field("big", "whole", one_of("2000000000", "-2000000000", "3")),
                     Field("code", "text", one_of("9", "10", "2.5", "n.k.", "none", "other"))],
         [*usual_models("--derive", "ratio=b / a", "--where", "a <> 3"), values_of("a", "--type", "a=category"),
          values_of("a", "--missing-in", "a=-7,0"), values_of("code", "--type", "code=number"),
          *formulas("a / 2 + 1 / a", "big * big + big", "round(a / 2) + round(b, 1)", "ln(a) - abs(-b)",
                    "least(a, b, 3) * greatest(a, -1)", "(a > 0) + (b is null or not a between -2 and 2)",
                    "coalesce(a / null, -null, abs(null), null, a)", DEEP)]),
    Case("dates", [DAY, Field("at", "timestamp", lambda dice: near_a_turn(dice).replace(second=dice.choice([0, 7])).isoformat(" ")), TIME],
         [*usual_models(), values_of("day"), values_of("time"), values_of("day", "--missing-in", "day=2000-02-29"),
          values_of("time", "--missing-in", "time=00:00,12:30"),
          *formulas("100 * year(at) + month(day)", "100 * hour(at) + hour(time)", "days_between(day, at)", "days_between('1899-12-31', day)",
                    "(day < '2000-02-29 12:00') + 2 * (day >= '2023-03-01') + 4 * (at <= '2024-03-10') + 8 * (day = '2000-03-01')",
                    "coalesce(day, '2010-01-01')", "(time >= '12:30') + 2 * (time between '06:00' and '18:00')",
                    "100 * hour(time) + hour(at)")]),
    Case("zones", [Field("sent", "moment", zoned), Field("seen", "zoned text", zoned_anyhow), DAY],
         [*usual_models(), values_of("sent"), values_of("seen"),
          *formulas("100 * year(sent) + month(sent)", "100 * hour(sent) + month(seen)", "days_between(day, sent)",
                    "(sent < seen) + 2 * (sent >= '2024-03-10 07:00') + 4 * (seen < '2000-03-01')")]),
]
