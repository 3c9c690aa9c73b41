"""`python run.py benchmark [solver] [page] [reading]`."""

import sys

from benchmarks import page, reading, solver
from benchmarks.reporting import print_table

for name in sys.argv[1:] or ["solver", "page", "reading"]:
    targets = {"solver": solver.run, "page": page.run, "reading": reading.run}[name]()
    print_table(["measure", "measured", "target", ""], [target.row() for target in targets])
