"""`python run.py benchmark [PART …]`."""

import sys

from benchmarks import advice, bumping, fresh, memory, page, reading, solver
from benchmarks.reporting import print_table

PARTS = {
    "solver": solver.run,
    "fresh": fresh.run,
    "bumping": bumping.run,
    "advice": advice.run,
    "toggle": page.one_click,
    "rules": page.house_rules,
    "class": page.a_class,
    "memory": memory.run,
    "reading": reading.run,
}

for name in sys.argv[1:] or PARTS:
    print_table(["measure", "measured", "target", ""], [target.row() for target in PARTS[name]()])
