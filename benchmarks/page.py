"""The dashboard: one click, and a whole class."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from socket import create_connection, create_server

import numpy as np

from benchmarks import crowd, toggles
from benchmarks.reporting import Target, print_table
from run import ROOT

_SECONDS = 60
OURS = "-m dashboard serve --port {port} --workers"
_TIMED = "-m gunicorn --log-level warning --threads 4 -b 127.0.0.1:{port} benchmarks.timed_apps:"


@contextmanager
def started(arguments: str) -> Iterator[tuple[int, int]]:
    with create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, *arguments.format(port=port).split()]
    process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL)
    try:
        for _ in range(300):
            try:
                create_connection(("127.0.0.1", port)).close()
                break
            except OSError:
                time.sleep(0.1)
        yield port, process.pid
    finally:
        process.terminate()
        process.wait()


def one_click() -> list[Target]:
    with started(f"{_TIMED}ours()") as (first, _), started(f"{_TIMED}plain()") as (second, _):
        ours, plain = toggles.measure([f"http://127.0.0.1:{port}/" for port in (first, second)])
    rows = [
        [name, f"{app.redrawn:.0f}", f"{app.server:.1f}", f"{app.first_load:.2f}"]
        for name, app in (("snakechain", ours), ("plain app", plain))
    ]
    print_table(["one toggle", "to redrawn, ms", "server, ms", "first load, MB"], rows)
    return [
        Target("toggle to redrawn ÷ plain app's", ours.redrawn / plain.redrawn, at_most=0.6),
        Target("first load, MB", ours.first_load, at_most=2.5),
    ]


def a_class() -> list[Target]:
    with started(f"{OURS} 2") as (port, _):
        crowd.visitor(port, -2, 4)
        runs = {
            "one visitor": crowd.visitor(port, -1, 30),
            "30 visitors": crowd.crowd(port, _SECONDS),
        }
        page, kind, seconds = crowd.costliest(port)
        runs[f"30, and one whose {page} requests take {seconds:.1f} s"] = crowd.crowd(
            port, _SECONDS, (page, kind)
        )
    spreads = [1e3 * np.percentile([s for s in times if s], [50, 95]) for times in runs.values()]
    rows = [
        [name, f"{len(times):,}", f"{times.count(None)}", *(f"{ms:.1f}" for ms in spread)]
        for (name, times), spread in zip(runs.items(), spreads, strict=True)
    ]
    print_table(["load", "requests", "errors", "median, ms", "95th percentile, ms"], rows)
    return [
        Target("errors under load", sum(times.count(None) for times in runs.values()), at_most=0),
        Target(
            "30 visitors: 95th percentile ÷ a lone visitor's",
            spreads[1][1] / spreads[0][1],
            at_most=1.5,
        ),
        Target("with the costliest visitor: 95th percentile, ms", spreads[2][1], at_most=1_000),
    ]
