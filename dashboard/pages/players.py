"""Explore: several players."""

from dash import Dash, Output, html
from dash.development.base_component import Component

import chain
from chain.analysis.head_start import steps_made
from chain.base import limits
from chain.boards.wording import number, percent
from chain.report import sentences
from dashboard.components import controls, progress
from dashboard.components import widgets as w
from dashboard.components.guard import Updates, guarded
from dashboard.components.page import Page
from dashboard.components.progress import Continuing, Progress
from dashboard.figures import charts, style
from dashboard.state import fields
from dashboard.state.fields import Field
from dashboard.state.view import View


def _square(text: str, what: str, board: chain.Board) -> int:
    return limits.whole(text or board.rules.start, what, 0, board.squares - 1)


_SEATS = range(1, limits.PLAYERS + 1)
PLAYERS = Field(
    "players",
    "Players",
    lambda text, what, _: limits.whole(text, what, 1, limits.PLAYERS),
    default="2",
    choices={f"{count}": f"{count}" for count in _SEATS},
)
PACE = fields.positive("pace", "Seconds a turn", 10, limits.SECONDS_A_TURN)
UNIT = fields.choice("unit", "Count in", {"rounds": "Rounds", "turns": "Everyone's turns"})
NEXT = fields.picked("next", "Next to roll", default="1", of_board=False)
AT = {seat: Field(f"at{seat}", f"Player {seat} on", _square, of_board=True) for seat in _SEATS}
PAGE = Page(
    "players",
    section="Explore",
    title="Players",
    when_trapped="That is for one token. If all are stuck nobody wins, so the chances "
    "add up to under 100%.",
    fields=[PLAYERS, PACE, UNIT, NEXT, *AT.values()],
    charts={
        "wins": "Who wins",
        "race": "Race length",
        "mid-wins": "Mid-game odds",
        "fair-wins": "Head start",
    },
)
_ANSWERS = ("edge", "race-length", "mid-game", "head-start")
_MOST_STEPS = 100_000  # a large board is stepped turn by turn, which could go on for years
FAIREST = Continuing(PAGE, "fair-progress")


def layout() -> list[Component]:
    def answer(name: str) -> Component:
        return html.P(id=f"players-{name}", className="answer")

    tokens = [
        w.div("", controls.number(AT[seat]), id=f"players-seat-{seat}", hidden=seat > 2)
        for seat in _SEATS
    ]
    return [
        PAGE.heading_with_rules(),
        w.div(
            "toolbar", controls.select(PLAYERS, "short"), controls.text(PACE, inputmode="decimal")
        ),
        w.div(
            "two-up even",
            w.card("Who wins", answer("edge"), w.graph("players-wins")),
            w.card(
                "How long it takes",
                answer("race-length"),
                w.graph("players-race"),
                controls.segments(UNIT),
            ),
            w.card(
                "From the middle of a game",
                answer("mid-game"),
                w.div("toolbar", *tokens, controls.select(NEXT)),
                w.graph("players-mid-wins", "chart short"),
            ),
            w.card(
                "A fair head start",
                answer("head-start"),
                FAIREST.bar(),
                w.graph("players-fair-wins", "chart short"),
                w.note("The start and every later square that no jump starts on were tried."),
            ),
        ),
    ]


def connect(app: Dash) -> None:
    @app.callback(
        output={
            **PAGE.outputs,
            **FAIREST.outputs,
            **{name: Output(f"players-{name}", "children") for name in _ANSWERS},
            **{name: Output(f"players-{name}", "figure") for name in PAGE.charts},
            **{f"hide-{seat}": Output(f"players-seat-{seat}", "hidden") for seat in _SEATS},
            **{
                f"start-{seat}": Output(controls.text_id(AT[seat]), "placeholder")
                for seat in _SEATS
            },
            "seats": Output(controls.choice_id(NEXT), "options"),
        },
        inputs=PAGE.inputs,
    )
    @guarded(says="lead")
    def draw(fragment: object, drawn: object) -> Updates:
        view = View.of(fragment, drawn)
        updates = PAGE.frame(view)
        if view.changed(PLAYERS, PACE, UNIT):
            updates |= _race(view)
        if view.changed(PLAYERS, NEXT, *AT.values()):
            updates |= _seats(view) | _mid_game(view)
        if view.changed() or FAIREST.is_due(view):
            updates |= _head_start(view)
        return progress.ask_again(updates)

    progress.connect(app, PAGE)


def _next_seat(view: View) -> int:
    return view.address.among(NEXT, range(1, view[PLAYERS] + 1)) or 1


@guarded(says="mid-game")
def _seats(view: View) -> Updates:
    labels = {f"{seat}": f"Player {seat}" for seat in range(1, view[PLAYERS] + 1)}
    updates: Updates = {
        "seats": controls.options_showing(labels, _next_seat(view), NEXT, view.address)
    }
    for seat in _SEATS:
        updates[f"hide-{seat}"] = seat > view[PLAYERS]
        updates[f"start-{seat}"] = str(view.board.rules.start)
    return updates


@guarded(says="lead", clears=["edge", "race-length", "wins", "race"])
def _race(view: View) -> Updates:
    game, race, pace = view.game, chain.race(view.game, view[PLAYERS]), view[PACE]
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
        "wins": charts.wins_chart(game, race.wins),
        "race-length": length,
        "race": charts.race_chart(game, race, view[UNIT] == "turns"),
    }


@guarded(says="mid-game", clears=["mid-wins"])
def _mid_game(view: View) -> Updates:
    squares = [view[AT[seat]] for seat in range(1, view[PLAYERS] + 1)]
    race = chain.race(view.game, squares=squares, turn=_next_seat(view))
    best = max(race.wins)
    text = (
        f"Player {race.wins.index(best) + 1} is likeliest to win from here, with "
        f"chance {percent(best)}."
    )
    return {
        "mid-game": text if best else "Nobody can win from here.",
        "mid-wins": charts.wins_chart(view.game, race.wins),
    }


@guarded(says="head-start", clears=["fair-wins", FAIREST.name])
def _head_start(view: View) -> Updates:
    try:
        fairest = chain.head_start(view.game)
    except chain.BudgetError:
        steps = steps_made(view.game)
        bar = FAIREST.report(view, Progress(steps, None), is_new=view.changed())
        if not bar[FAIREST.name] or steps > _MOST_STEPS:
            raise
        return bar | {"head-start": "", "fair-wins": style.empty()}
    return {
        FAIREST.name: "",
        "head-start": sentences.about_head_start(fairest, view.board),
        "fair-wins": charts.wins_chart(view.game, fairest.wins),
    }
