"""A generated board in words: what it takes, and what would help if it misses."""

import math

from chain.analysis.table.race import Race
from chain.boards.table import unmet
from chain.boards.wording import counted, listed, meeting_words, number
from chain.game import Game
from chain.generator.annealing import Design
from chain.generator.brief import Brief, count_jumps
from chain.report import tables


def about_design(brief: Brief, design: Design, race: Race | None = None) -> str:
    """`race` is the table's on the new board, if the caller has it."""
    if math.isinf(design.length):
        return (
            "Closest found: no layout that was tried has a finite mean. "
            "Try “Going past wins”, or a die that can roll 1."
        )
    game, left_out = Game(design.board), meeting_words(design.board)
    if brief.minutes is None:
        length = f"{number(design.length)} turns on average for one player"
        most = f"{number(game.without_wells.quantile(0.9))} turns"
        aside = left_out and f"This leaves {left_out.replace('rescues', 'the wells')} out."
    else:
        race = race or brief.race(game)
        length = (
            f"{tables.minutes(race, brief.pace)} minutes on average for "
            f"{counted(brief.players, 'player')}"
            f"{' with their handicaps' if any(brief.seats or ()) else ''}"
        )
        most = f"{number(race.minutes_within(0.9 * sum(race.wins) or 0.9, brief.pace), 1)} minutes"
        aside = f"The search leaves {left_out} out, which gives {number(design.length, 1)}."
        stuck = (
            race.nobody
            and f"That leaves out the {tables.chance(race, race.nobody)} that never end."
        )
        aside = tables.joined(
            stuck or "", tables.method(race), aside if left_out and brief.players > 1 else ""
        )
    opening = "This board takes" if design.met else f"Closest found to {brief.wanted:g}:"
    return tables.joined(
        f"{opening} {length}; nine games in ten end within {most}.",
        "" if design.met else _held_back(brief, design) or _what_would_help(brief, design),
        aside,
    )


def _held_back(brief: Brief, design: Design) -> str:
    """By the limit on nine games in ten, if a board like this of the wanted length passes it."""
    if brief.nine_in_ten is None or design.length > brief.wanted:
        return ""
    game = Game(unmet(design.board))
    if brief.minutes is None:
        most = float(game.quantile(0.9) or 0)
    else:
        most = brief.race(game).minutes_within(0.9, brief.pace)
    needed = most * brief.wanted / design.length
    if needed <= brief.nine_in_ten:
        return ""
    return (
        f"What holds it back is “9 in 10 within” {brief.nine_in_ten:g}: with a mean of "
        f"{brief.wanted:g}, a board like this needs about {math.ceil(needed):,}. "
        "Raise that limit, or ask for a shorter game."
    )


def _what_would_help(brief: Brief, design: Design) -> str:
    board, is_long = design.board, design.length > brief.wanted
    more, fewer = ("ladders", "snakes") if is_long else ("snakes", "ladders")
    helps = {
        f"more {more}": True,
        f"fewer {fewer}": count_jumps(board, fewer) > count_jumps(brief.blank, fewer),
        "going past wins": is_long and board.rules.finish != "overshoot",
        f"a {'larger' if is_long else 'smaller'} die": True,
        f"{'fewer' if is_long else 'more'} squares": True,
        "keeping no jumps": bool(brief.blank.jumps),
        f"a limit above {brief.nine_in_ten or 0:g} for “9 in 10 within”": (
            brief.measure(board).too_long > 0.1
        ),
    }
    ways = listed((way for way, applies in helps.items() if applies), last="or")
    return f"To {'shorten' if is_long else 'lengthen'} it, try {ways}."
