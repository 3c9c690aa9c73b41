"""From the command's arguments to its output. Dash is imported only to serve."""

import json
import re
from contextlib import nullcontext

from chain.report.json_records import plain
from dashboard.cli.flags import parser
from dashboard.cli.subcommands import COMMANDS
from dashboard.cli.unused import refuse_unused
from dashboard.cli.waiting import showing_progress


def run(given: list[str]) -> None:
    if not given or (given[0].startswith("--") and given[0] not in ("--help", "--version")):
        given = ["serve", *given]
    options = parser().parse_args(_with_negative_faces(given))
    if options.command == "serve":
        from dashboard.server.launch import serve

        serve(options.host, options.port, options.workers, options.prefix, options.boards)
        return
    refuse_unused(options)
    # `design` shows its own progress, round by round.
    with nullcontext() if options.command == "design" else showing_progress():
        text, record = COMMANDS[options.command](options)
        output = json.dumps(plain(record()), allow_nan=False) if options.json else text()
    print(output)


def _with_negative_faces(given: list[str]) -> list[str]:
    """argparse would take the faces in `--die -1,2,3` for a flag."""
    joined: list[str] = []
    for argument in given:
        if re.match(r"-\d+[,: /]", argument) and joined[-1:] and joined[-1].startswith("--"):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
