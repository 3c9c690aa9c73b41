import gzip
import json
import re
import socket
import sys

import pytest
from dash import Input, Output
from threadpoolctl import threadpool_info, threadpool_limits

from benchmarks.callbacks import UPDATE, drawing
from dashboard.cli.main import main
from dashboard.server.application import create_app
from tests.servers import free_port, opened, running


@pytest.fixture(scope="module")
def client():
    return create_app("/snakes").server.test_client()


def test_a_prefix_works_whether_or_not_the_proxy_strips_it(client):
    for prefix in ("/snakes", ""):
        assert client.get(f"{prefix}/healthz").text == "OK"
        assert "48.2 turns" in client.post(prefix + UPDATE, json=drawing("")).text
    assert all(
        path.startswith("/snakes/")
        for path in re.findall(r'(?:src|href)="(.*?)"', client.get("/snakes/").text)
    )


def test_static_files_are_compressed_and_cached(client):
    paths = re.findall(r'(?:src|href)="([^"]*\.(?:js|css)[^"]*)"', client.get("/").text)
    assert len(paths) > 15
    for path in paths * 2:
        with (
            client.get(path) as plain,
            client.get(path, headers={"Accept-Encoding": "gzip, br"}) as packed,
        ):
            assert packed.cache_control.max_age > 10**7
            assert len(packed.data) < len(plain.data) or len(plain.data) < 500


def test_compressed_answers_are_not_mixed_up(client):
    for address, mean in [("board=tiny&v=1", "7.30"), ("v=1", "48.20")]:
        answer = client.post(UPDATE, json=drawing(address), headers={"Accept-Encoding": "gzip"})
        assert mean in gzip.decompress(answer.data).decode()


def test_oversized_and_foreign_requests_are_refused(client):
    def status(body, **headers):
        return client.post(
            UPDATE, data=body, content_type="application/json", headers=headers
        ).status_code

    assert status(json.dumps(drawing("x" * 3_100_000))) == 413
    assert status(gzip.compress(b"{}"), **{"Content-Encoding": "gzip"}) == 415
    assert {status(body) for body in ("{", "[]", "{}", "[" * 100_000)} == {400}
    assert "past the limit" in client.post(UPDATE, json=drawing("x" * 200_000)).text


def test_blas_is_kept_to_one_thread():
    with threadpool_limits(2):
        create_app()
        assert {pool["num_threads"] for pool in threadpool_info()} == {1}


def test_a_taken_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 2
    assert f"Port {port} is already in use" in capsys.readouterr().err


WAITRESS = "from dashboard.server import launch as s; s.with_gunicorn = s.with_waitress; s.serve()"


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        ["-m", "gunicorn", "app:server", "--bind", "127.0.0.1:{port}"],
        ["-c", WAITRESS],
        ["-m", "dashboard"],
    ],
    ids=["gunicorn", "waitress", "no arguments"],
)
def test_each_way_of_serving(arguments):
    if "gunicorn" in arguments and sys.platform == "win32":
        pytest.skip("gunicorn does not run on Windows")
    port = free_port()
    url, command = (
        f"http://127.0.0.1:{port}/",
        [argument.format(port=port) for argument in arguments],
    )
    with running([sys.executable, *command], url, PORT=str(port)), opened(url) as page:
        assert b"<title>snakechain" in page.read()


def test_a_callback_that_someone_adds_works():
    app = create_app()
    app.callback(Output("echo", "children"), Input("said", "value"))(str.upper)
    request = {
        "output": "echo.children",
        "outputs": {"id": "echo", "property": "children"},
        "inputs": [{"id": "said", "property": "value", "value": "hello"}],
    }
    answer = app.server.test_client().post(UPDATE, json=request)
    assert answer.json["response"] == {"echo": {"children": "HELLO"}}
