"""The dashboard: one click, a whole class, and memory."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from socket import create_connection, create_server

import numpy as np
import psutil

import chain
from benchmarks import crowd, toggles
from benchmarks.reporting import Target, print_table
from benchmarks.timing import short_jumps
from dashboard.state.links import game_fields
from run import ROOT

_SECONDS = 60
_OURS = "-m dashboard serve --port {port} --workers"
_TIMED = "-m gunicorn --log-level warning --threads 4 -b 127.0.0.1:{port} benchmarks.timed_apps:"


@contextmanager
def _server(arguments: str) -> Iterator[tuple[int, int]]:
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
    with _server(f"{_TIMED}ours()") as (first, _), _server(f"{_TIMED}plain()") as (second, _):
        ours, plain = toggles.measure([f"http://127.0.0.1:{port}/" for port in (first, second)])
    rows = [
        [name, f"{app.redrawn:.0f}", f"{app.server:.1f}", f"{app.first_load:.2f}"]
        for name, app in (("snakechain", ours), ("plain app", plain))
    ]
    print_table(["one toggle", "to redrawn, ms", "server, ms", "first load, MB"], rows)
    return [
        Target("toggle to redrawn ÷ plain app's", ours.redrawn / plain.redrawn, at_most=0.6),
        Target("server time ÷ plain app's", ours.server / plain.server, at_most=1 / 3),
        Target("first load, MB", ours.first_load, at_most=2.5),
    ]


def a_class() -> list[Target]:
    with _server(f"{_OURS} 2") as (port, _):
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
            "30 visitors: 95th percentile ÷ lone median", spreads[1][1] / spreads[0][0], at_most=3
        ),
        Target("with the costliest visitor: 95th percentile, ms", spreads[2][1], at_most=1_000),
    ]


def memory() -> list[Target]:
    sizes = {}
    with _server(f"{_OURS} 1") as (port, pid):
        for count in range(1, 10_001):
            address = crowd.link(game_fields(chain.Board(100, short_jumps(100, count))))
            if crowd.ask(port, address, "v=1") is None:
                raise SystemExit(f"No answer for {address}")
            if count in (1, 500, 2_000, 5_000, 10_000):
                sizes[count] = psutil.Process(pid).children()[0].memory_info().rss / 1e6
    print_table(
        ["boards", *(f"{count:,}" for count in sizes)],
        [["worker, MB", *(f"{mb:.0f}" for mb in sizes.values())]],
    )
    return [
        Target(
            "memory after 10,000 boards ÷ after 2,000", sizes[10_000] / sizes[2_000], at_most=1.05
        )
    ]


def run() -> list[Target]:
    return one_click() + a_class() + memory()
