"""The worker processes of a server from `tests.servers`, which itself needs nothing installed."""

import psutil


def workers_of(server):
    children = psutil.Process(server.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]
