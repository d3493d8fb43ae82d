#!/usr/bin/env python3
"""Write the synthetic loan book to standard output. No row describes a real person or loan."""
import csv
import math
import random
import sys
from datetime import date, timedelta

ROWS = 5000
# Each choice has its weight, and what it adds to the log-odds of default.
PURPOSES = {"Car": (22, -0.3), "Debt consolidation": (34, 0.2), "Education": (8, 0.0),
            "Home improvement": (24, -0.4), "Small business": (12, 1.1)}
EMPLOYMENT = {"Employed": (62, 0.0), "Self-employed": (16, 0.5), "Retired": (12, -0.4),
              "Temporary": (7, 1.2), "": (3, 0.6)}
HOUSING = {"Owner": (20, -0.5), "Mortgage": (42, -0.2), "Tenant": (38, 0.3)}


def pick(rng: random.Random, choices: dict[str, tuple[int, float]]) -> tuple[str, float]:
    name = rng.choices(list(choices), [weight for weight, _ in choices.values()])[0]
    return name, choices[name][1]


def make_loan(rng: random.Random, number: int) -> dict[str, object]:
    purpose, purpose_risk = pick(rng, PURPOSES)
    employment, employment_risk = pick(rng, EMPLOYMENT)
    housing, housing_risk = pick(rng, HOUSING)
    opened = date(2022, 1, 1) + timedelta(days=rng.randrange(1096))
    age = round(rng.triangular(60, 82, 66) if employment == "Retired" else rng.triangular(19, 66, 33))
    income = round(rng.lognormvariate(10.7, 0.45), -2)
    debt_ratio = round(min(80.0, rng.gammavariate(5, 5.6)), 1)
    debt_unknown = rng.random() < 0.08
    late = min(6, int(rng.expovariate(0.9)))
    history = round(rng.uniform(0.1, 1) * min(age - 18, 25), 1)

    credit_risk = 0.85 * min(late, 3) + (0.9 if history < 3 else 0) - 0.03 * history
    risk = (-3.1 + credit_risk + purpose_risk + employment_risk + housing_risk - 0.6 * math.log(income / 45000)
            + (1.6 if debt_unknown else 0.02 * (debt_ratio - 28) + (2.2 if debt_ratio > 42 else 0))
            + (0.4 if opened >= date(2024, 3, 1) else 0))
    score = 720 - 42 * credit_risk - 1.4 * (debt_ratio - 28) + rng.gauss(0, 38)
    return {
        "Loan ID": f"L{100000 + number}",
        "Opened": opened.isoformat(),
        "Amount": int(round(income * rng.uniform(0.08, 0.6), -2)),
        "Purpose": purpose,
        "Income": "" if rng.random() < 0.04 else int(income),
        "Debt ratio": "" if debt_unknown else debt_ratio,
        "Employment": employment,
        "Housing": housing,
        "Age": age,
        "Years of credit": history,
        "Late payments": late,
        "Bureau score": round(min(850.0, score)),
        "Defaulted": "Yes" if rng.random() < 1 / (1 + math.exp(-1.3 * risk - 0.5)) else "No",
    }


def main() -> None:
    rng = random.Random(1)
    loans = [make_loan(rng, number) for number in range(1, ROWS + 1)]
    writer = csv.DictWriter(sys.stdout, list(loans[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(loans)


if __name__ == "__main__":
    main()
