"""The subcommands about games that people really played."""

import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

import chain
from chain import summary
from chain.analysis.playing.odds import Outlook
from chain.analysis.playing.replay import course_of, replayed
from chain.analysis.playing.sitting import Sitting
from chain.analysis.playing.tally import checked, weighed, with_the_likeliest_rule
from chain.analysis.table.race import Position
from chain.base import limits
from chain.formats.files import bytes_of
from chain.formats.tallies import ColumnsError, read_lengths
from chain.report import playing, tables
from chain.report.json_records import Record, for_a_table, record
from dashboard.cli.flags import flags_for
from dashboard.cli.options import Output, game_of, table_of


def replay(options: Namespace) -> Output:
    game, table = game_of(options), table_of(options, usual=2)
    sitting, names = Sitting(Position(game, table.seats, None)), playing.usual_names(table.players)
    course = course_of(sitting, options.rolls)
    found = replayed(sitting, course, options.seed)

    def text() -> str:
        log = [playing.about_table_roll(sitting, m.last, names) for m in course.moments if m.last]
        outlook = Outlook(found.wins, found.nobody, None, found.games, found.mean_rolls_if_finished)
        chances = [tables.chance_in(found.games, wins, 2) for wins in found.wins]
        rows = zip(names, map(str, found.squares), chances, strict=True)
        now = (
            playing.whose_turn(sitting, course.moments[-1], names),
            playing.time_left(outlook, table.pace),
        )
        odds = summary.table([("", "Square", "Wins"), *rows])
        return summary.report(game.board, "\n".join(log), tables.joined(*now), odds, players=table)

    def values() -> Record:
        keys = {key: value for key, value in vars(found).items() if key != "rolls"}
        return (
            for_a_table(record(game.board))
            | keys
            | {"minutes": found.minutes(table.pace), "exact": found.exact}
        )

    return text, values


def tally(options: Namespace) -> Output:
    game, table = game_of(options), table_of(options, usual=1)
    is_piped = options.file == "-"
    content = (
        sys.stdin.buffer.read(limits.INPUT_BYTES + 1) if is_piped else bytes_of(Path(options.file))
    )
    try:
        lengths, notes = read_lengths(content, options.column)
    except ColumnsError as error:
        answers = (f"  --column {key}  {label}" for key, label in error.columns.items())
        raise chain.ChainError("\n".join([str(error), *answers])) from None
    for note in notes:
        print(note, file=sys.stderr)
    race, played = chain.race(game, seats=table.seats, seed=options.seed), checked(lengths)
    found = with_the_likeliest_rule(weighed(race, played), game, table.seats, played)

    def text() -> str:
        rule = (
            playing.likeliest_rule(found, game.board),
            found.better_rules and f"({flags_for(found.better_rules)})",
        )
        said = playing.about_tally(found, table.players), playing.tally_verdict(found, race)
        return summary.report(
            game.board,
            *said,
            tables.joined(rule[0], rule[1] or ""),
            players=table if table.players > 1 else None,
        )

    def values() -> Record:
        own, keys = record(game.board), asdict(found)
        return (for_a_table(own) if table.players > 1 else own) | keys | {"fits": found.fits}

    return text, values
