"""What each subcommand asks of `chain`. Each gives a report and a JSON record, made on demand."""

import math
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeAlias

import chain
from chain import Board, Game, summary
from chain.analysis import what_if
from chain.analysis.luck import luck_in
from chain.analysis.race import Race
from chain.base import limits
from chain.base.errors import quoted
from chain.boards.chances import read_chance
from chain.boards.rules import RULE_NAMES
from chain.boards.table import Table, rules_in, seats_of
from chain.boards.wording import counted, layout_summary, number, rules_line
from chain.drawing.sheet import sheet_svg
from chain.formats.layouts import load_reading
from chain.generator.annealing import Design
from chain.report import json_records, plain_text, sentences, side_by_side, tables
from chain.report.json_records import Record, record

Output: TypeAlias = tuple[Callable[[], str], Callable[[], Record]]


def _given(options: Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def _board(options: Namespace, name: str | None = None) -> Board:
    reading = load_reading(
        name or options.board, options.squares, options.from_zero, options.distances
    )
    if reading.summary:
        print(f"Read {reading.summary}.", *reading.notes, sep="\n", file=sys.stderr)
    return reading.board.with_rules(**_given(options, RULE_NAMES))


def _game(options: Namespace) -> Game:
    return chain.solve(_board(options))


def _solve(options: Namespace) -> Output:
    game, turns = _game(options), options.turns
    if turns is not None:
        turns = limits.whole(turns, "The number of turns", 0, limits.TURNS)
    if options.fractions:
        limits.check_fractions(game.board.squares)
    record(game.board, mean=lambda: game.mean)  # a mean too large for a float is refused here
    return (
        lambda: plain_text.solve_text(game, turns, options.fractions),
        lambda: json_records.solve_record(game, turns, options.fractions),
    )


def _simulate(options: Namespace) -> Output:
    board = _board(options)
    simulation = chain.simulate(board, options.games, options.seed)
    return (
        lambda: plain_text.simulation_text(board, simulation),
        lambda: json_records.simulation_record(board, simulation),
    )


def _compare(options: Namespace) -> Output:
    boards = [_board(options, name) for name in options.boards]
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


def _jumps(options: Namespace) -> Output:
    game = _game(options)
    long = None if options.longer_than is None else chain.long_game_rides(game, options.longer_than)
    jumps, special = chain.jumps(game), chain.special_squares(game)
    return lambda: plain_text.jumps_text(
        game, jumps, special, long
    ), lambda: json_records.jumps_record(game.board, jumps, special, long)


def _loops(options: Namespace) -> Output:
    game = _game(options)
    return (
        lambda: plain_text.loops_text(game, chain.loops(game)),
        lambda: record(game.board, loops=lambda: [asdict(loop) for loop in chain.loops(game)]),
    )


def _luck(options: Namespace) -> Output:
    game = _game(options)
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


def _shortest(options: Namespace) -> Output:
    game = _game(options)
    rolls = found.rolls if (found := chain.shortest_game(game)) else ()
    log = "\n".join(sentences.about_roll(roll, game.board) for roll in rolls)
    return (
        lambda: summary.report(game.board, sentences.about_shortest(game), log),
        lambda: (
            record(
                game.board,
                shortest=lambda: game.shortest,
                chance=lambda: game.within(game.shortest or 0),
            )
            | {"rolls": [asdict(roll) for roll in rolls]}
        ),
    )


def _race(options: Namespace) -> Output:
    game, squares = _game(options), options.at and options.at.split(",")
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
            without = _raced(chain.solve(game.board, bump="none"), table, options, **position)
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


def _reach(options: Namespace) -> Output:
    game = _game(options)
    chance = chain.reach(game, options.square, options.before)
    said = sentences.about_reach(chance, options.square, options.before)
    return lambda: summary.report(game.board, said), lambda: record(game.board) | {"chance": chance}


def _print(options: Namespace) -> Output:
    board = _board(options)
    svg = sheet_svg(board, options.paper, options.colour)
    if options.output is None:
        return lambda: svg, lambda: record(board) | {"svg": svg}
    if not options.output.lower().endswith(".svg"):
        raise chain.ChainError(f"The sheet is SVG, so {quoted(options.output)} must end in .svg.")
    try:
        Path(options.output).write_text(svg, encoding="utf-8")
    except OSError as error:
        raise chain.ChainError(
            f"Cannot write {quoted(options.output)}: {error.strerror}."
        ) from None
    return lambda: f"Wrote {options.output}.", lambda: record(board) | {"file": options.output}


def _sweep(options: Namespace) -> Output:
    game = _game(options)
    means: dict[str, float | None]
    if options.jump is None:
        swept = what_if.spinners_reached(game)
        heading, reached = "Die", len(swept)
        means = {what_if.spinner(game, sides): swept.get(sides) for sides in what_if.SPINNERS}
    else:
        found = what_if.ends_reached(game, limits.whole(options.jump, "--jump", 0, limits.SQUARES))
        heading, reached = "End", len(found)
        means = {f"{end}": found.get(end, math.nan) for end in range(game.board.squares + 1)}
    finite = {key: mean for key, mean in means.items() if mean and math.isfinite(mean)}
    best = min(finite, key=lambda key: finite[key], default=None)
    lead = f"The shortest game is with {heading.lower()} {best}." if best else "No mean is finite."
    if reached < len(means):
        lead += f" Only {reached:,} of the {len(means):,} were tried within the work budget."
    rows = [(heading, "Mean"), *((key, number(mean)) for key, mean in means.items())]
    return lambda: summary.report(
        game.board, lead, summary.table(rows)
    ), lambda: record(game.board) | {"means": means, "best": best}


def _design(options: Namespace) -> Output:
    names = ("mean", "minutes", "players", "pace", "squares", "snakes", "ladders", "seed")
    kept = options.keep and _board(options, options.keep)
    brief = chain.Brief(
        **_given(options, (*names, "nine_in_ten")), keep=kept, rules=_given(options, RULE_NAMES)
    )

    def show(draft: Design) -> None:
        line = (
            "" if draft.done else f"{counted(draft.rounds, 'round')}: {number(draft.length)} so far"
        )
        print(f"\r{line:40}\r", end="", file=sys.stderr, flush=True)

    design = chain.design(brief, show if sys.stderr.isatty() else None)
    print(sentences.about_design(brief, design), file=sys.stderr)
    toml = chain.to_toml(design.board)
    return (
        toml.rstrip,
        lambda: record(design.board) | {"length": design.length, "met": design.met, "toml": toml},
    )


def _layouts(_: Namespace) -> Output:
    boards = {name: chain.load(name) for name in chain.BUILT_IN}
    text = "\n\n".join(
        f"{name}: {board.name}\n  {layout_summary(board)}; "
        f"{rules_line(board.rules)}\n  {board.source}"
        for name, board in boards.items()
    )
    listed = [
        {"id": name, **record(board)["board"], "source": board.source, "rules": asdict(board.rules)}
        for name, board in boards.items()
    ]
    return lambda: text, lambda: {"layouts": listed}


COMMANDS: dict[str, Callable[[Namespace], Output]] = {
    "solve": _solve,
    "simulate": _simulate,
    "compare": _compare,
    "jumps": _jumps,
    "loops": _loops,
    "luck": _luck,
    "shortest": _shortest,
    "race": _race,
    "reach": _reach,
    "print": _print,
    "sweep": _sweep,
    "design": _design,
    "layouts": _layouts,
}
