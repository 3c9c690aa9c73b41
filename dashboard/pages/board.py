"""The Board page: one game, solved."""

from contextlib import suppress

from dash import html
from dash.development.base_component import Component

import chain
from chain import summary
from chain.analysis.checks import SIGNIFICANCE, fit
from chain.base import limits
from chain.boards.wording import counted, number
from chain.report import sentences
from chain.report.plain_text import exact_mean_text
from chain.sampling.simulation import Simulation
from dashboard.components import board_view, rule_controls
from dashboard.components import widgets as w
from dashboard.components.page import Action, Outcome, Page, Part, Scene, Updates
from dashboard.figures import paints
from dashboard.figures.lengths import as_one_outline, horizon, length_chart
from dashboard.pages import board_details, common
from dashboard.state.links import Fields

_LEADING = {"Mean": "mean", "Mode": "mode", "Median": "median"}
_FOLLOWING = {
    "Shortest": "shortest",
    "Spread (sd)": "spread",
    "90% within": "ninety",
    "99% within": "ninety-nine",
}
_CHARTS = {"plain": "Each length", "cumulative": "Cumulative"}


def _layout() -> list[Component]:
    turn = w.div("toolbar", w.slider("turn", "Turn", min=0), id="turn-slider", hidden=True)
    board = w.div(
        "area-board",
        w.div(
            "toolbar spread",
            w.segments("paint", "Paint the board with", paints.PAINTS),
            w.button("Play one game", act="play", kind="primary", id="play"),
        ),
        board_view.board_figure(turn, board_view.player()),
    )
    finish = w.div("area-finish toolbar", rule_controls.finish_toggle(), common.mean_moved())
    rules = w.div(
        "area-rules",
        w.div(
            "toolbar",
            *rule_controls.start_and_die(),
            w.button("Compare this", act="send", id="send"),
        ),
        w.fold("More rules", rule_controls.house_rules(), id="more-rules"),
        w.div("aside", id="board-note", hidden=True),
    )
    return [
        common.lead(),
        w.div("board-page", finish, board, _lengths_panel(), rules),
        board_details.layout(),
    ]


def _lengths_panel() -> Component:
    def figures(labels: dict[str, str], classes: str) -> Component:
        pairs = [html.Div([html.Dt(label), html.Dd(id=name)]) for label, name in labels.items()]
        return html.Dl(pairs, className=classes)

    settings = w.div(
        "toolbar",
        w.whole_number("games", "Games", "medium"),
        w.whole_number("seed", "Seed"),
        w.button("Watch it converge", run="converge", id="converge"),
        w.button("Clear", sets={"games": None}, id="clear-spin"),
        id="spin-settings",
        hidden=True,
    )
    return w.div(
        "area-lengths panel",
        w.div("figure-row", figures(_LEADING, "leading"), figures(_FOLLOWING, "following")),
        w.graph("lengths"),
        w.div(
            "toolbar spread",
            w.div("toolbar", w.segments("chart", "Chart", _CHARTS), w.switch("log", "Log scale")),
            w.button("Spin 5,000 games", run="spin", kind="primary", id="spin"),
        ),
        html.P(id="verdict", role="status"),
        settings,
        w.fold(
            "More figures",
            html.P(id="more-figures"),
            w.button(
                "Show the mean as an exact fraction", sets={"exact": "true"}, id="show-fraction"
            ),
            html.P(id="fraction", className="fraction"),
        ),
    )


def _figures(scene: Scene) -> Updates:
    return {
        name: summary.figure_text(summary.figure(scene.game, label))
        for label, name in (_LEADING | _FOLLOWING).items()
    }


def _board(scene: Scene) -> Updates:
    kind = scene.choice("paint", paints.PAINTS)
    updates: Updates = {"field-paint.value": kind, "turn-slider.hidden": kind != "after"}
    turn = scene.square("turn", range(limits.TURNS + 1))
    turn = 10 if turn is None else turn
    if kind == "after":
        last = 100
        with suppress(chain.ChainError):
            last = min(horizon(scene.game, 0.95), limits.TURNS)
        updates |= {"field-turn.max": max(last, turn), "field-turn.value": str(turn)}
    return updates | board_view.board_updates(scene, paints.paint(scene.game, kind, turn))


def _chart_controls(scene: Scene) -> Updates:
    return (
        {
            "field-chart.value": scene.choice("chart", _CHARTS),
            "field-log.value": scene.fields.get("log") == "true",
            "spin-settings.hidden": "games" not in scene.fields,
        }
        | scene.typed("games", "")
        | scene.typed("seed", 1)
    )


def _lengths(scene: Scene) -> Updates:
    simulation, verdict = None, ""
    cumulative, log = scene.fields.get("chart") == "cumulative", scene.fields.get("log") == "true"
    if "games" in scene.fields:
        horizon(scene.game)  # the exact curve has first call on the work budget
        try:
            games = scene.whole("games", 0, "The number of games", 1, limits.GAMES)
            seed = scene.whole("seed", 1, "The seed", 0, limits.SEED)
            simulation = chain.simulate(scene.board, games, seed)
            verdict = f"{_verdict(scene.game, simulation)} {sentences.simulated(simulation)}"
        except chain.ChainError as error:
            verdict = str(error)
    return {
        "lengths.figure": as_one_outline(length_chart(scene.game, cumulative, log, simulation)),
        "verdict": verdict,
    }


def _verdict(game: chain.Game, simulation: Simulation) -> str:
    games = f"{simulation.games:,} simulated game{'s' * (simulation.games > 1)} (blue)"
    try:
        p = fit(game, simulation)
    except chain.ChainError:
        return f"{games}; the test of fit was not computed."
    if p is None:
        return f"{games}: too few finished to test against the exact curve."
    agree = "agree" if p >= SIGNIFICANCE else "do not agree"
    return f"{games} {agree} with the exact curve (χ² test at {SIGNIFICANCE:.1%}, p = {number(p)})."


def _fraction(scene: Scene) -> Updates:
    return {"fraction": exact_mean_text(scene.game) if scene.fields.get("exact") == "true" else ""}


def _more_figures(scene: Scene) -> Updates:
    game = scene.game
    text = f"A token can rest on {counted(len(game.transient) + len(game.traps), 'square')}."
    if game.residence:
        text += f" A long game survives each further turn with chance {game.residence.decay:.15g}."
    return {
        "more-figures": f"{text} The mean to 13 digits is {game.mean:.13g}.".replace("inf.", "∞.")
    }


def _play(scene: Scene, _: Fields) -> Outcome:
    return Outcome(run=board_view.playback(scene.game, chain.play(scene.board)))


PAGE = Page(
    "board",
    "Board",
    "Board",
    _layout,
    [
        common.RULES,
        common.HEADLINE,
        Part(_figures),
        Part(_chart_controls, ("chart", "log", "games", "seed")),
        Part(_board, ("paint", "turn"), says="caption"),
        Part(_lengths, ("chart", "log", "games", "seed"), "verdict", ["lengths.figure"]),
        *board_details.PARTS,
        Part(_more_figures, says="more-figures"),
        Part(_fraction, ["exact"], says="fraction"),
    ],
    {"board": "Board", "lengths": "Lengths"},
)
ACTIONS = {"play": Action(_play)}
