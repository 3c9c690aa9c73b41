"""A game played on the board. The server sends it whole, and assets/play.js animates it."""

from collections.abc import Callable
from typing import Any

from dash import Dash, Input, Output, dcc, html
from dash.development.base_component import Component

from chain import Game
from chain.boards.wording import counted
from chain.report.sentences import about_roll, bounced
from chain.sampling.playing import Playthrough
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.guard import REQUEST_BUDGET, Updates, guarded
from dashboard.figures import art
from dashboard.state.address import parse
from dashboard.state.cache import solved


def token() -> Component:
    return w.div("token", id="token", hidden=True)


def play_button(label: str, page: str) -> Component:
    return controls.action(label, "play", "ask", f"{page}-play", kind="primary")


def player(page: str) -> Component:
    return w.div(
        "player",
        dcc.Store(id=f"{page}-play-request"),
        dcc.Store(id=f"{page}-play-reply"),
        w.div(
            "toolbar",
            html.Strong(id="play-status", role="status"),
            controls.action("Skip to the end", "skip", "skipPlay"),
            controls.action("Stop", "stop", "stopPlay"),
        ),
        w.div(
            "roll-log",
            html.Div(id="roll-log"),
            tabIndex=0,
            role="log",
            **w.attributes(aria_label="Roll log"),
        ),
        id="player",
    )


def connect(app: Dash, page: str, played: Callable[[Game], Playthrough]) -> None:
    @app.callback(
        output={"reply": Output(f"{page}-play-reply", "data")},
        inputs=[Input(f"{page}-play-request", "data")],
        prevent_initial_call=True,
    )
    @guarded(says="reply", each=REQUEST_BUDGET)
    def play(fragment: object) -> Updates:
        game = solved(parse(fragment).board)
        return {"reply": {"fragment": fragment, **playback(game, played(game))}}

    controls.in_browser(app, "play", Input(f"{page}-play-reply", "data"), prevent_initial_call=True)


def playback(game: Game, playthrough: Playthrough) -> dict[str, Any]:
    """A whole game for the browser to animate, so that no step needs a request."""
    board, points = game.board, art.places(game.board)
    ridden = {jump for roll in playthrough.rolls for jump in roll.jumps[:4]}
    turns = counted(playthrough.turns, "turn")
    if playthrough.finished:
        ending = f"Finished in {turns}."
    else:
        ending = f"Trapped after {turns}." if playthrough.trapped else f"Still going after {turns}."

    def listed(path: art.Path) -> list[list[float]]:
        return [[round(point.real, 2), round(point.imag, 2)] for point in path.tolist()]

    rolls = [
        {
            "text": about_roll(roll, board),
            "via": []
            if roll.landed is None
            else [board.squares] * bounced(roll, board) + [roll.landed],
            "rides": [start for start, _ in roll.jumps[:4]],
            "end": roll.end,
        }
        for roll in playthrough.rolls
    ]
    routes = {start: listed(art.route(points, start, end, 3)) for start, end in ridden}
    script = {"start": board.rules.start, "places": listed(points), "routes": routes}
    return script | {"rolls": rolls, "ending": ending}
