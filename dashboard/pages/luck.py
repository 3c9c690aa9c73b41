"""Explore: unlucky games, and the luckiest."""

from dash import html
from dash.development.base_component import Component

import chain
from chain.boards.wording import listed
from chain.report.sentences import about_luck, about_shortest
from dashboard.components import board_view
from dashboard.components import widgets as w
from dashboard.components.page import Action, Outcome, Page, Part, Scene, Updates
from dashboard.figures import charts
from dashboard.figures.board import Lights
from dashboard.figures.paints import Paint
from dashboard.pages import common
from dashboard.state.links import Fields

_USUAL_LENGTH, _USUAL_GAMES = 100, 20
_LONGEST = 10**18


def _layout() -> list[Component]:
    unlucky = w.card(
        "How unlucky was I?",
        w.div(
            "toolbar",
            w.whole_number("took", "My game's turns", "medium"),
            w.whole_number("among", "Games played", "medium"),
        ),
        w.graph("luck", "chart tall"),
    )
    shortest = w.card(
        "The shortest game",
        w.div(
            "toolbar spread",
            html.P(id="shortest", className="answer"),
            w.button("Play it", act="play-shortest", kind="primary", id="play"),
        ),
        board_view.board_figure(board_view.player()),
    )
    return [common.lead_with_rules(), w.div("two-up even", unlucky, shortest)]


def _luck(scene: Scene) -> Updates:
    turns = scene.whole("took", _USUAL_LENGTH, "The game's length", 1, _LONGEST)
    games = scene.whole("among", _USUAL_GAMES, "The number of games", 1, _LONGEST)
    lead = about_luck(scene.game, turns, games)
    return {"lead": lead, "luck.figure": charts.luck_chart(scene.game, turns)}


def _shortest(scene: Scene) -> Updates:
    game = chain.shortest_game(scene.game)
    rolls = game.rolls if game else ()
    caption = f"One way to do it: roll {listed((roll.face for roll in rolls), 40)}." * bool(rolls)
    squares = [square for roll in rolls for square in (roll.landed, roll.end) if square is not None]
    lights = Lights(sorted(set(squares)), jumps=[jump for roll in rolls for jump in roll.jumps])
    return board_view.board_updates(scene, Paint("a shortest game", caption), lights) | {
        "play.disabled": not rolls
    }


def _play(scene: Scene, _: Fields) -> Outcome:
    game = chain.shortest_game(scene.game)
    return (
        Outcome(run=board_view.playback(scene.game, game))
        if game
        else Outcome(flash=about_shortest(scene.game))
    )


PAGE = Page(
    "luck",
    "Explore",
    "Luck",
    _layout,
    [
        common.RULES,
        Part(
            lambda scene: scene.typed("took", _USUAL_LENGTH) | scene.typed("among", _USUAL_GAMES),
            ("took", "among"),
        ),
        Part(_shortest, says="caption"),
        Part(lambda scene: {"shortest": about_shortest(scene.game)}, says="shortest"),
        Part(_luck, ("took", "among"), "lead", ["luck.figure"]),
    ],
    {"luck": "Long games", "board": "Board"},
)
ACTIONS = {"play-shortest": Action(_play)}
