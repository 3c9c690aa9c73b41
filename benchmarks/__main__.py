"""`python run.py benchmark [PART …]`."""

import sys
from collections.abc import Callable
from functools import partial

from benchmarks import advice, bumping, cards, choices, fresh, grid, memory, page, reading, solver
from benchmarks.reporting import Target, print_table

PARTS: dict[str, Callable[[], list[Target]]] = {
    "solver": solver.run,
    "fresh": fresh.run,
    "bumping": partial(bumping.run, "milton-bradley"),
    "goose": partial(bumping.run, "goose"),
    "choices": choices.run,
    "cards": cards.run,
    "grid": grid.run,
    "advice": advice.run,
    "toggle": page.one_click,
    "compare": page.comparing,
    "play": page.a_roll,
    "rules": page.house_rules,
    "class": page.a_class,
    "memory": memory.run,
    "reading": reading.run,
}

for name in sys.argv[1:] or PARTS:
    print_table(["measure", "measured", "target", ""], [target.row() for target in PARTS[name]()])
