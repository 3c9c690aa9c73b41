"""Both apps, with no cache, each saying in a header how long a request took it."""

import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request
from threadpoolctl import threadpool_limits

from dashboard.server.application import create_app
from dashboard.state import address, cache


def _timed(inner: WSGIApplication) -> WSGIApplication:
    threadpool_limits(1)

    def application(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()

        def timed(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            kept = [header for header in headers if header[0] != "Server-Timing"]
            spent = f"app;dur={1e3 * (time.perf_counter() - began)}"
            return respond(status, [*kept, ("Server-Timing", spent)], *rest)

        return inner(environ, timed)

    return application


def _forget() -> None:
    """A long answer is kept while the page carries on with it."""
    if b'"unfinished":{"' not in request.get_data():
        cache.clear()
        address.parsed_address.cache_clear()


def ours() -> WSGIApplication:
    server = create_app().server
    server.before_request(_forget)
    return _timed(server)


def plain() -> WSGIApplication:
    from benchmarks.plain_app import server

    return _timed(server)
