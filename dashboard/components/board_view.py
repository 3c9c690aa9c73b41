"""The board as pages show it: a frame that keeps its squares square, a key and a caption."""

from collections.abc import Mapping
from typing import Any

from dash import html
from dash.development.base_component import Component

from chain import Game
from chain.boards.wording import counted
from chain.report.sentences import about_roll, bounced
from chain.sampling.playing import Playthrough
from dashboard.components import widgets as w
from dashboard.components.page import Scene, Updates
from dashboard.figures import art, style
from dashboard.figures.board import Lights, art_chart, board_chart, height_in_squares, scale_labels
from dashboard.figures.paints import Paint
from dashboard.state.links import LAYOUT_KEYS

UNPAINTED = Paint("the board", "")


def board_frame(name: str = "board") -> Component:
    layers = w.graph(name, "board"), w.graph(f"{name}-art", "board art", static=True)
    return w.div("board-frame", *layers, w.div("token", hidden=True), id=f"{name}-frame")


def colour_key(name: str = "board") -> Component:
    return w.div(
        "key",
        html.Span(id=f"{name}-low"),
        html.I(id=f"{name}-ramp"),
        html.Span(id=f"{name}-high"),
        id=f"{name}-key",
    )


def board_figure(*above_caption: Any) -> Component:
    caption = html.Figcaption(id="caption", **w.attributes(aria_live="polite"))
    return html.Figure(
        [board_frame(), *above_caption, w.div("captioned", caption, colour_key())],
        className="board-figure",
    )


def frame_updates(
    game: Game,
    paint: Paint,
    lights: Lights | None = None,
    name: str = "board",
    with_art: bool = True,
) -> Updates:
    updates: Updates = {f"{name}.figure": board_chart(game, paint, lights)}
    if with_art:
        columns = game.board.columns
        updates[f"{name}-art.figure"] = art_chart(game.board)
        updates[f"{name}-frame.style"] = {
            "--columns": f"{columns}",
            "--rows": f"{height_in_squares(game.board)}",
            "--numbered": f"{columns if columns <= 20 else 12}",
        }
    return updates


def key_updates(paint: Paint, name: str = "board") -> Updates:
    low, high = scale_labels(paint)
    colours = style.DIVERGING if paint.diverging else style.SEQUENTIAL
    return {
        f"{name}-key.hidden": paint.values is None,
        f"{name}-low": low,
        f"{name}-high": high,
        f"{name}-ramp.style": {"background": f"linear-gradient(90deg,{','.join(colours)})"},
    }


def board_updates(scene: Scene, paint: Paint, lights: Lights | None = None) -> Updates:
    figure = frame_updates(
        scene.game, paint, lights, with_art=scene.changed((*LAYOUT_KEYS, "start"))
    )
    return figure | key_updates(paint) | {"caption": paint.caption}


def player() -> Component:
    """Hidden until assets/play.js has a game to show."""
    return w.div(
        "player",
        w.div(
            "toolbar",
            html.Strong(id="play-status", role="status"),
            w.button("Skip to the end", run="skipPlay", id="skip"),
            w.button("Stop", run="stopPlay", id="stop"),
        ),
        html.Ol(id="roll-log", tabIndex=0, **w.attributes(aria_label="Roll log")),
        id="player",
        hidden=True,
    )


def playback(game: Game, playthrough: Playthrough) -> tuple[str, Mapping[str, Any]]:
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
            "via": [board.squares] * bounced(roll, board) + [roll.landed] if roll.landed else [],
            "rides": [start for start, _ in roll.jumps[:4]],
            "end": roll.end,
        }
        for roll in playthrough.rolls
    ]
    routes = {start: listed(art.route(points, start, end, 3)) for start, end in ridden}
    script = {"start": board.rules.start, "places": listed(points), "routes": routes}
    return "play", script | {"rolls": rolls, "ending": ending}
