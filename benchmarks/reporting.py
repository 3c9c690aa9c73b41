"""Results as Markdown tables, ready for docs/performance.md."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    what: str
    value: float
    at_least: float = -math.inf
    at_most: float = math.inf

    def row(self) -> list[str]:
        goal = f"≥ {self.at_least:,g}" if self.at_most == math.inf else f"≤ {self.at_most:,g}"
        met = self.at_least <= self.value <= self.at_most
        decimals = 0 if self.value >= 100 or self.value == 0 else 2
        verdict = [goal, "met" if met else "**missed**"] if "inf" not in goal else ["", ""]
        return [self.what, f"{self.value:,.{decimals}f}", *verdict]


def print_table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (heads, ["---"] + ["---:"] * (len(heads) - 1), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)
