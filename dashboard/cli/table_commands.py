"""The subcommands that can seat a table of players."""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

import chain
from chain import Game, summary
from chain.analysis.luck import luck_in
from chain.analysis.race import Race
from chain.base import limits
from chain.boards.chances import read_chance
from chain.boards.table import Table, rules_in, seats_of, unbumped
from chain.report import json_records, plain_text, sentences, side_by_side, tables
from chain.report.json_records import Record, record
from dashboard.cli.options import Output, board_of, game_of


def compare(options: Namespace) -> Output:
    boards = [board_of(options, name) for name in options.boards]
    for rules in options.vs:
        boards.append(boards[0].with_rules(**rules_in(rules, "--vs")))
    if len(boards) == 1:
        boards = [boards[0].with_rules(finish=finish) for finish in ("exact", "overshoot")]
    limits.whole(len(boards), "The number of variants", 2, limits.VARIANTS)
    games = [chain.solve(board) for board in boards]
    table = _table(options, usual=1)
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


def _table(options: Namespace, usual: int) -> Table:
    own: dict[int, dict[str, str]] = {}
    for seat, rules in options.seat:
        index = limits.whole(seat, "--seat", 1, limits.PLAYERS) - 1
        own[index] = own.get(index, {}) | rules_in(rules, "--seat")
    seats = [own.get(index, {}) for index in range(max(own, default=-1) + 1)]
    players = options.players or max(usual, len(seats))
    return Table(tuple(seats_of(players, seats)), limits.pace(options.pace))


def _raced(game: Game, table: Table, options: Namespace, **position: Any) -> Race:
    return chain.race(game, table.players, seats=table.seats, seed=options.seed, **position)


def luck(options: Namespace) -> Output:
    game = game_of(options)
    turns, games = limits.turns_among(options.turns, options.games)
    table = _table(options, usual=1)
    race = None if table.seats == ({},) else _raced(game, table, options)

    def text() -> str:
        said = sentences.about_luck(game, turns, games, race), sentences.about_traps(game)
        return summary.report(game.board, *said, players=table if race else None)

    def values() -> Record:
        found = record(game.board) | asdict(luck_in(race or game, turns, games))
        return json_records.for_a_table(found) if race else found

    return text, values


def race(options: Namespace) -> Output:
    game, squares = game_of(options), options.at and options.at.split(",")
    table = _table(options, usual=len(squares) if squares else 2)
    position = {"squares": squares, "turn": options.next}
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
            without = _raced(chain.solve(unbumped(game.board)), table, options, **position)
            lead = tables.about_bumping(race, without, table.pace)
        return plain_text.race_text(game, race, table, lead, *texts, *notes)

    def values() -> Record:
        found = json_records.race_record(game.board, race, table.pace)
        return found | keys | {"seats": table.seats, "notes": found["notes"] + notes}

    return text_of_all, values


def _head_start(game: Game, table: Table, _: Namespace) -> tuple[str, object]:
    fairest = chain.head_start(game, max(2, table.players))
    text = tables.about_head_start(fairest, game.board)
    text += " It is in place of any handicaps." * any(table.seats)
    return text, asdict(fairest)


def _favour(game: Game, table: Table, options: Namespace) -> tuple[str, object]:
    seat = limits.whole(options.favour, "--favour", 1, table.players)
    found = chain.handicaps(game, read_chance(options.share, "--share"), seat, seats=table.seats)
    lines = [f"{tables.handicap_name(each)}: {tables.about_handicap(each, seat)}" for each in found]
    rows = [
        {"seat": each.seat, **json_records.race_figures(each.race, table.pace)} for each in found
    ]
    return "\n".join(lines), rows
