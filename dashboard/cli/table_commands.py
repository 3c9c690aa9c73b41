"""The subcommands that can seat a table of players."""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

import chain
from chain import Game, summary
from chain.analysis.table.handicaps import help_for
from chain.analysis.table.head_start import fairest
from chain.analysis.table.luck import luck_in
from chain.analysis.table.race import Position, Race, Racing, race_without_bumping
from chain.base import limits
from chain.boards.chances import read_chance
from chain.boards.table import Table, rules_in
from chain.report import json_records, plain_text, sentences, side_by_side, tables
from chain.report.json_records import Record, record
from dashboard.cli.options import Output, board_of, game_of, table_of


def compare(options: Namespace) -> Output:
    boards = [board_of(options, name) for name in options.boards]
    for rules in options.vs:
        boards.append(boards[0].with_rules(**rules_in(rules, "--vs")))
    if len(boards) == 1:
        boards = [boards[0].with_rules(finish=finish) for finish in ("exact", "overshoot")]
    limits.whole(len(boards), "The number of variants", 2, limits.VARIANTS)
    games = [chain.solve(board) for board in boards]
    table = table_of(options, usual=1)
    races = [_raced(game, table, options) for game in games if table.seats != ({},)]

    def variants() -> list[Record]:
        figures = races or [chain.race(game, 1) for game in games if options.players]
        more = [json_records.race_figures(race, table.pace) for race in figures] or [{}] * len(
            games
        )
        return [json_records.variant_record(g) | each for g, each in zip(games, more, strict=True)]

    return (
        lambda: plain_text.compare_text([board.name for board in boards], games, races, table.pace),
        lambda: {"variants": variants(), "shorter": side_by_side.shorter_chances(games)},
    )


def _raced(game: Game, table: Table, options: Namespace, **position: Any) -> Race:
    return chain.race(game, table.players, seats=table.seats, seed=options.seed, **position)


def luck(options: Namespace) -> Output:
    game = game_of(options)
    turns, games = limits.turns_among(options.turns, options.games)
    table = table_of(options, usual=1)
    race = None if table.seats == ({},) else _raced(game, table, options)

    def text() -> str:
        stuck = tables.about_stuck(race) if race else sentences.about_traps(game)
        said = sentences.about_luck(game, turns, games, race), stuck
        return summary.report(game.board, *said, players=table if race else None)

    def values() -> Record:
        found = record(game.board) | asdict(luck_in(race or game, turns, games))
        return json_records.for_a_table(found) if race else found

    return text, values


def race(options: Namespace) -> Output:
    game, squares = game_of(options), options.at and options.at.split(",")
    table = table_of(options, usual=len(squares) if squares else 2)
    position = {"squares": squares, "turn": options.next}
    if options.favour is not None:  # bad input is refused, and not put in a note
        limits.whole(options.favour, "--favour", 1, table.players)
        limits.share(read_chance(options.share, "--share"))
    race = _raced(game, table, options, **position)
    texts, keys, notes = [], {}, []
    for key, ask in (("head_start", _head_start), ("favour", _favour)):
        try:
            if getattr(options, key):
                text, keys[key] = ask(game, table, options)
                texts.append(text)
        except (chain.BudgetError, chain.LimitError) as error:
            keys[key] = None
            notes.append(str(error))

    def text_of_all() -> str:
        lead = ""
        if game.rules.bump != "none" and table.players > 1:
            without = race_without_bumping(Position(game, table.seats, squares, options.next))
            lead = tables.about_bumping(race, without, table.pace)
        return plain_text.race_text(game, race, table, lead, *texts, *notes)

    def values() -> Record:
        found = json_records.race_record(game.board, race, table.pace)
        return found | keys | {"seats": table.seats, "notes": found["notes"] + notes}

    return text_of_all, values


def _racing(game: Game, options: Namespace) -> Racing:
    return lambda seats: chain.race(game, seats=seats, seed=options.seed)


def _head_start(game: Game, table: Table, options: Namespace) -> tuple[str, object]:
    found, race = fairest(game, max(2, table.players), _racing(game, options))
    instead = "It is in place of any handicaps." if any(table.seats) else ""
    return tables.joined(tables.about_head_start(found, race), instead), asdict(found)


def _favour(game: Game, table: Table, options: Namespace) -> tuple[str, object]:
    seat = limits.whole(options.favour, "--favour", 1, table.players)
    share = read_chance(options.share, "--share")
    found = help_for(game, share, seat - 1, table.seats, _racing(game, options))
    lines = [
        f"{tables.handicap_name(each)}: {tables.about_handicap(each, seat)}"
        for each in tables.worth_offering(found, game.board, table.seats[seat - 1])
    ]
    rows = [
        {"seat": each.seat, **json_records.race_figures(each.race, table.pace)} for each in found
    ]
    return "\n".join(lines) or tables.no_help(seat), rows
