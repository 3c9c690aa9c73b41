"""Real servers on loopback, for tests and benchmarks."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parent.parent
opened = build_opener(ProxyHandler({})).open


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command, url, cwd=ROOT, **environment):
    """The process, once `url` answers its health check."""
    process = subprocess.Popen(
        command, cwd=cwd, env=os.environ | environment, stdout=subprocess.DEVNULL
    )
    try:
        for _ in range(600):
            assert process.poll() is None, f"{command} exited"
            try:
                opened(f"{url}healthz", timeout=5).close()
                break
            except OSError:
                time.sleep(0.1)
        else:
            raise TimeoutError(f"{url} never answered")
        yield process
    finally:
        process.terminate()
        try:
            process.wait(60)
        finally:
            process.kill()  # or one that hangs would hold the run's output open


@contextmanager
def served(*flags, prefix="/"):
    port = free_port()
    url = f"http://127.0.0.1:{port}{prefix}"
    with running(
        [sys.executable, "app.py", "--prefix", prefix, *flags], url, PORT=str(port)
    ) as process:
        yield url, process
