"""Shows on a terminal that long work is still going."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

_TICK = 1.0  # seconds


@contextmanager
def counting_seconds() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    finished = threading.Event()

    def show() -> None:
        line = ""
        for ticks in count(1):
            if finished.wait(_TICK):
                break
            line = f"Working: {ticks * _TICK:.0f} s (Ctrl+C stops it)"
            print(f"{line}\r", end="", file=sys.stderr, flush=True)
        print(f"{' ' * len(line)}\r" * bool(line), end="", file=sys.stderr, flush=True)

    clock = threading.Thread(target=show, daemon=True)
    clock.start()
    try:
        yield
    finally:
        finished.set()
        clock.join()
