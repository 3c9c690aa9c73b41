"""`snakechain serve`: gunicorn where there is fork, and waitress on Windows."""

import errno
import os
import socket
import sys

from flask import Flask

from chain import ChainError
from chain.base import limits
from dashboard.server.application import create_app
from dashboard.server.middleware import LARGEST_REQUEST

THREADS = 4  # so that a slow or idle connection never holds a whole worker


def serve(
    host: str = "127.0.0.1",
    port: str | None = None,
    workers: str | None = None,
    prefix: str | None = None,
    boards: str | None = None,
) -> None:
    number = limits.whole(port or os.environ.get("PORT") or 8050, "The port", 0, 65_535)
    count = limits.whole(
        workers or os.environ.get("WEB_CONCURRENCY") or 2, "The number of workers", 1, 64
    )
    app = create_app(prefix, boards)
    listener = _listening(host, number)
    shown = f"[{host}]" if ":" in host else host
    place = f"http://{shown}:{listener.getsockname()[1]}{app.config.requests_pathname_prefix}"
    print(f"snakechain is at {place} (Ctrl+C stops it)", flush=True)
    (with_waitress if sys.platform == "win32" else with_gunicorn)(app.server, listener, count)


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ChainError(
                f"Port {port} is already in use. Stop what is using it, or choose another: "
                f"--port {port + 1}"
            ) from None
        raise ChainError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def with_waitress(server: Flask, listener: socket.socket, workers: int) -> None:
    import waitress

    waitress.serve(
        server, sockets=[listener], threads=THREADS * workers, max_request_body_size=LARGEST_REQUEST
    )


def with_gunicorn(server: Flask, listener: socket.socket, workers: int) -> None:
    from gunicorn.app.base import BaseApplication

    settings = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "threads": THREADS,
        "graceful_timeout": 3,
        "loglevel": "warning",
        "control_socket_disable": True,
    }

    class Application(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name in settings.keys() & self.cfg.settings.keys():
                self.cfg.set(name, settings[name])

        def load(self) -> Flask:
            return server

    Application().run()
