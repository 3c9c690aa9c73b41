"""The two public figures, as plotly objects with titles and colour bars of their own."""

from typing import TYPE_CHECKING

from chain import Game
from chain.sampling.simulation import Simulation
from dashboard.figures import paints
from dashboard.figures.board import art_chart, board_chart
from dashboard.figures.lengths import length_chart
from dashboard.figures.style import Figure

if TYPE_CHECKING:
    from plotly import graph_objects as go


def board_figure(game: Game, paint: str = "expected", turn: int = 10) -> "go.Figure":
    """The board, painted with "expected", "visits", "after" (`turn` turns) or "residence"."""
    figure = board_chart(game, paints.paint(game, paint, turn))
    figure["data"] += art_chart(game.board)["data"]
    figure["data"][0]["showscale"] = figure["layout"]["meta"]["painted"]
    figure["layout"]["yaxis"]["scaleanchor"] = "x"
    return _standalone(figure, width=720, height=700)


def length_figure(
    game: Game, cumulative: bool = False, log: bool = False, simulation: Simulation | None = None
) -> "go.Figure":
    """The exact distribution of a game's length, with a simulation laid over it if given."""
    return _standalone(length_chart(game, cumulative, log, simulation), height=440)


def _standalone(figure: Figure, **size: int) -> "go.Figure":
    from plotly import graph_objects as go  # slow to import, and the command never needs it

    layout = figure["layout"]
    layout |= size | {"title": {"text": layout["meta"]["title"]}, "paper_bgcolor": "#fff"}
    layout["margin"] = layout["margin"] | {"t": 70}
    return go.Figure(figure["data"], layout | {"template": "none"})
