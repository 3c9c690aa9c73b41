"""The `snakechain` command. It imports Dash only to serve."""

import io
import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext

from chain import ChainError
from chain.report.json_records import plain
from dashboard.cli.flags import parser
from dashboard.cli.subcommands import COMMANDS
from dashboard.cli.waiting import counting_seconds


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows pipes are not
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("--") and given[0] not in ("--help", "--version")):
        given.insert(0, "serve")
    try:
        _run(parser().parse_args(_with_negative_faces(given)))
    except ChainError as error:
        print(f"snakechain: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # the reader left early
    return 0


def _with_negative_faces(given: list[str]) -> list[str]:
    """argparse would take the faces in `--die -1,2,3` for a flag."""
    joined: list[str] = []
    for argument in given:
        if re.match(r"-\d+[,:]", argument) and joined[-1:] and joined[-1].startswith("--"):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _run(options: Namespace) -> None:
    if options.command == "serve":
        from dashboard.server.launch import serve

        serve(options.host, options.port, options.workers, options.prefix, options.boards)
        return
    # `design` shows its own progress, round by round.
    with nullcontext() if options.command == "design" else counting_seconds():
        text, record = COMMANDS[options.command](options)
        output = json.dumps(plain(record()), allow_nan=False) if options.json else text()
    print(output, flush=True)
