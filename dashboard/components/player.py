"""A game played on the board. The server sends it whole, and assets/play.js animates it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from dash import Dash, Input, Output, dcc, html
from dash.development.base_component import Component

import chain
from chain import Board
from chain.boards.table import seat_boards
from chain.boards.wording import counted
from chain.drawing import art
from chain.moves import BOUNCE, JUMP, Meeting
from chain.report.sentences import about_roll
from chain.report.tables import about_table_roll
from chain.sampling.playing import Playthrough
from chain.sampling.tables import TableRoll, play_table
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.guard import REQUEST_BUDGET, Updates, guarded
from dashboard.state.address import Address, parse
from dashboard.state.cache import solved

Script: TypeAlias = dict[str, Any]  # a whole game, so that no step of it needs a request
_MOST_LEGS = 8


def token() -> Component:
    return w.div("tokens", id="tokens")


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


def connect(app: Dash, page: str, played: Callable[[Address], Script]) -> None:
    @app.callback(
        output={"reply": Output(f"{page}-play-reply", "data")},
        inputs=[Input(f"{page}-play-request", "data")],
        prevent_initial_call=True,
    )
    @guarded(says="reply", each=REQUEST_BUDGET)
    def play(fragment: object) -> Updates:
        return {"reply": {"fragment": fragment, **played(parse(fragment))}}

    controls.in_browser(app, "play", Input(f"{page}-play-reply", "data"), prevent_initial_call=True)


def any_game(address: Address) -> Script:
    if address.seating.is_one_token:
        return alone(address.board, chain.play(address.board))
    boards = seat_boards(address.board, address.seating.table.seats)
    seats = [solved(board).moves for board in boards]
    rolls, winner = play_table(Meeting(seats, [moves.chain.start for moves in seats]))
    rounds = counted(rolls[-1].roll.turn if rolls else 0, "round")
    ending = (
        f"No winner after {rounds}." if winner is None else f"Player {winner + 1} wins in {rounds}."
    )
    return _script(boards, rolls, [about_table_roll(each, boards) for each in rolls], ending)


def alone(board: Board, playthrough: Playthrough) -> Script:
    turns = counted(playthrough.turns, "turn")
    if playthrough.finished:
        ending = f"Finished in {turns}."
    else:
        ending = f"Trapped after {turns}." if playthrough.trapped else f"Still going after {turns}."
    rolls = [TableRoll(0, roll, {}) for roll in playthrough.rolls]
    return _script([board], rolls, [about_roll(each.roll, board) for each in rolls], ending)


def _script(
    boards: Sequence[Board], rolls: list[TableRoll], texts: list[str], ending: str
) -> Script:
    points, finish = art.places(boards[0]), boards[0].squares

    def listed(path: art.Path) -> list[list[float]]:
        return [[round(point.real, 2), round(point.imag, 2)] for point in path.tolist()]

    def step(each: TableRoll, text: str) -> Script:
        """A leg is a square to walk to, and then perhaps the start of a jump that leads there."""
        legs: list[list[int]] = []
        for leg in each.roll.legs[:_MOST_LEGS]:
            legs += [[finish]] if leg.kind == BOUNCE else []
            legs += [[leg.end, leg.start] if leg.kind == JUMP and leg.start in drawn else [leg.end]]
        ends = {each.seat: each.roll.end} | each.bumped
        return {"text": text, "seat": each.seat, "legs": legs, "ends": ends}

    drawn = boards[0].jumps
    ridden = {j for each in rolls for j in each.roll.jumps[:_MOST_LEGS] if j[0] in drawn}
    return {
        "starts": [board.rules.start for board in boards],
        "places": listed(points),
        "routes": {start: listed(art.route(points, start, end, 3)) for start, end in ridden},
        "rolls": list(map(step, rolls, texts)),
        "ending": ending,
    }
