"""Explore: several players."""

from dash import html
from dash.development.base_component import Component

import chain
from chain.base import limits
from chain.boards.wording import number, percent
from chain.report import sentences
from dashboard.components import widgets as w
from dashboard.components.page import Page, Part, Scene, Updates
from dashboard.figures import charts
from dashboard.pages import common

_SEATS = range(1, limits.PLAYERS + 1)
_UNITS = {"rounds": "Rounds", "turns": "Everyone's turns"}
_MID_GAME_KEYS = ("players", "next", *(f"at{seat}" for seat in _SEATS))


def _layout() -> list[Component]:
    tokens = [
        w.div("", w.whole_number(f"at{seat}", f"Player {seat} on"), id=f"seat-{seat}")
        for seat in _SEATS
    ]
    return [
        common.lead_with_rules(),
        w.div(
            "toolbar",
            w.select("players", "Players", {f"{n}": f"{n}" for n in _SEATS}, "short"),
            w.text("pace", "Seconds a turn", inputmode="decimal"),
        ),
        w.div(
            "two-up even",
            w.card("Who wins", html.P(id="edge", className="answer"), w.graph("wins")),
            w.card(
                "How long it takes",
                html.P(id="race-length", className="answer"),
                w.graph("race"),
                w.segments("unit", "Count in", _UNITS),
            ),
            w.card(
                "From the middle of a game",
                html.P(id="mid-game", className="answer"),
                w.div("toolbar", *tokens, w.select("next", "Next to roll", {})),
                w.graph("mid-wins", "chart short"),
            ),
            w.card(
                "A fair head start",
                html.P(id="head-start", className="answer"),
                w.graph("fair-wins", "chart short"),
                w.note("The start and every later square that no jump starts on were tried."),
            ),
        ),
    ]


def _players(scene: Scene) -> int:
    return scene.whole("players", 2, "The number of players", 1, limits.PLAYERS)


def _controls(scene: Scene) -> Updates:
    players = scene.square("players", _SEATS) or 2
    updates = scene.typed("pace", 10) | {
        "field-players.value": str(players),
        "field-unit.value": scene.choice("unit", _UNITS),
        "field-next.options": w.options({f"{n}": f"Player {n}" for n in range(1, players + 1)}),
        "field-next.value": str(scene.square("next", range(1, players + 1)) or 1),
    }
    for seat in _SEATS:
        updates |= scene.typed(f"at{seat}", scene.board.rules.start) | {
            f"seat-{seat}.hidden": seat > players
        }
    return updates


def _race(scene: Scene) -> Updates:
    game, race = scene.game, chain.race(scene.game, _players(scene))
    pace = limits.pace(scene.fields.get("pace", 10))
    first, last = (percent(wins) for wins in (race.wins[0], race.wins[-1]))
    edge = f"The first player wins with chance {first}" + f", the last with {last}" * (
        len(race.wins) > 1
    )
    rounds = race.quantile(0.9)
    length = "Fewer than nine games in ten ever end."
    if rounds is not None:
        length = (
            f"Nine games in ten end within {number(rounds)} rounds; on average there are "
            f"{number(race.mean_turns, 1)} turns in all."
        )
    return {
        "lead": sentences.about_race(race, pace),
        "edge": f"{edge}.",
        "wins.figure": charts.wins_chart(game, race.wins),
        "race-length": length,
        "race.figure": charts.race_chart(game, race, scene.fields.get("unit") == "turns"),
    }


def _mid_game(scene: Scene) -> Updates:
    players, board = _players(scene), scene.board
    squares = [
        scene.whole(f"at{seat}", board.rules.start, f"Player {seat}'s square", 0, board.squares - 1)
        for seat in range(1, players + 1)
    ]
    race = chain.race(
        scene.game, players, squares, scene.square("next", range(1, players + 1)) or 1
    )
    best = max(race.wins)
    text = (
        f"Player {race.wins.index(best) + 1} is likeliest to win from here, with "
        f"chance {percent(best)}."
    )
    return {
        "mid-game": text if best else "Nobody can win from here.",
        "mid-wins.figure": charts.wins_chart(scene.game, race.wins),
    }


def _head_start(scene: Scene) -> Updates:
    fairest = chain.head_start(scene.game)
    return {
        "head-start": sentences.about_head_start(fairest, scene.board),
        "fair-wins.figure": charts.wins_chart(scene.game, fairest.wins),
    }


PAGE = Page(
    "players",
    "Explore",
    "Players",
    _layout,
    [
        common.RULES,
        Part(_controls, ("pace", "unit", *_MID_GAME_KEYS)),
        Part(
            _race,
            ("players", "pace", "unit"),
            "lead",
            ["edge", "race-length", "wins.figure", "race.figure"],
        ),
        Part(_mid_game, _MID_GAME_KEYS, "mid-game", ["mid-wins.figure"]),
        Part(_head_start, says="head-start", clears=["fair-wins.figure"]),
    ],
    {
        "wins": "Who wins",
        "race": "Race length",
        "mid-wins": "Mid-game odds",
        "fair-wins": "Head start",
    },
)
