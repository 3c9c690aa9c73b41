"""The Players page's board: where the tokens stand, and each one's chance from there."""

import numpy as np
from dash import Output, html
from dash.development.base_component import Component

import chain
from chain.analysis.table.race import Position, Race
from chain.base import limits
from chain.boards.grid import row_count
from chain.boards.table import seat_boards
from chain.boards.wording import meeting_words
from chain.drawing import art
from chain.drawing.art import height_in_squares
from chain.moves import sure_ends
from chain.report import tables
from dashboard.components import controls
from dashboard.components import widgets as w
from dashboard.components.board_view import UNPAINTED, BoardView
from dashboard.components.guard import Updates, guarded
from dashboard.components.progress import continuing
from dashboard.downloads import csv_text
from dashboard.figures.paints import Paint
from dashboard.state import fields, races
from dashboard.state.fields import Field
from dashboard.state.seating import SEATS, seat_text
from dashboard.state.view import View


def _square(text: str, what: str, board: chain.Board) -> int | None:
    return limits.whole(text, what, 0, board.squares - 1) if text else None


NEXT = fields.picked("next", "Next to roll", default="1", of_board=False)
MOVER = fields.picked("mover", "The token to move", default="1", of_board=False)
AT = {seat: Field(f"at{seat}", f"Player {seat} on", _square, of_board=True) for seat in SEATS}
FIELDS: tuple[Field[object], ...] = (NEXT, MOVER, *AT.values())
ANEW = dict.fromkeys(field.key for field in (NEXT, *AT.values()))
BOARD = BoardView("players")
OUTPUTS = {
    **BOARD.outputs,
    **{name: Output(f"players-{name}", "children") for name in ("tokens", "mid-game")},
    "seats": Output(controls.choice_id(NEXT), "options"),
    **{
        f"{name}-{seat}": output
        for seat in SEATS
        for name, output in {
            "hide": Output(f"players-seat-{seat}", "hidden"),
            "start": Output(controls.text_id(AT[seat]), "placeholder"),
            "chosen": Output(controls.action_id(f"mover-{seat}"), "aria-pressed"),
            "share": Output(f"players-share-{seat}", "style"),
            "chance": Output(f"players-chance-{seat}", "children"),
        }.items()
    },
}


def board() -> Component:
    return BOARD.figure(over=(w.div("tokens", id="players-tokens"),))


def odds() -> Component:
    def row(seat: int) -> Component:
        named = w.attributes(aria_label=f"Move player {seat}")
        return w.div(
            f"odds-row seat-{seat}",
            controls.setter(
                f"{seat}", f"mover-{seat}", {MOVER.key: f"{seat}"}, kind="counter", **named
            ),
            controls.number(AT[seat], ""),
            w.div("share", id=f"players-share-{seat}"),
            html.Strong(id=f"players-chance-{seat}"),
            id=f"players-seat-{seat}",
            hidden=seat > 2,
        )

    return w.card(
        "Who wins",
        html.P(id="players-mid-game", className="answer"),
        *map(row, SEATS),
        w.div("toolbar", controls.select(NEXT), controls.setter("Back to the start", "anew", ANEW)),
        w.note("Choose a counter, then click the square that it is on."),
        controls.download("odds.csv"),
    )


def _seat(view: View, field: Field[int | None]) -> int:
    return view.address.among(field, SEATS[: view.table.players]) or 1


def _starts(view: View) -> list[int]:
    return [each.rules.start for each in seat_boards(view.board, view.table.seats)]


def _squares(view: View) -> list[int]:
    typed = [view[AT[seat]] for seat in SEATS[: view.table.players]]
    return [start if at is None else at for at, start in zip(typed, _starts(view), strict=True)]


def draw(view: View) -> Updates:
    if not view.changed(*FIELDS):
        return _painted(view)
    starts = _starts(view)
    labels = {f"{seat}": f"Player {seat}" for seat in SEATS[: len(starts)]}
    updates = {"seats": controls.options_showing(labels, _seat(view, NEXT), NEXT, view.address)}
    by_seat: Updates = {}
    for seat in SEATS:
        by_seat[f"hide-{seat}"] = seat > len(starts)
        by_seat[f"start-{seat}"] = "".join(map(str, starts[seat - 1 : seat]))
        by_seat[f"chosen-{seat}"] = str(seat == _seat(view, MOVER)).lower()
    if view.changed(NEXT, *AT.values()):
        by_seat |= {f"share-{seat}": {} for seat in SEATS} | _odds(view)
    return BOARD.jumps(view) | updates | by_seat | _placed(view) | _painted(view)


def _race(view: View) -> tuple[Race, bool]:
    """From where the tokens are; and whether that is not the start."""
    squares, turn = _squares(view), _seat(view, NEXT)
    has_begun = squares != _starts(view) or turn > 1
    return races.raced(view.board, view.table, squares if has_begun else None, turn), has_begun


def odds_csv(view: View) -> str:
    race, _ = _race(view)
    seated = zip(SEATS, view.table.seats, _squares(view), race.wins, strict=False)
    rows = [
        (number, seat_text(seat), square, number == _seat(view, NEXT), wins, race.error_of(wins))
        for number, seat, square, wins in seated
    ]
    heads = ["player", "handicap", "square", "rolls_next", "wins", "standard_error"]
    return csv_text(view.board, heads, rows, view.table.words(view.board))


@guarded(says="mid-game", clears=[f"chance-{seat}" for seat in SEATS])
def _odds(view: View) -> Updates:
    race, has_begun = _race(view)
    best = race.wins.index(max(race.wins))
    text = (
        f"Player {best + 1} is likeliest to win from {'here' if has_begun else 'the start'}, "
        f"with chance {tables.chance(race, race.wins[best])}."
    )
    said = text if race.wins[best] else "Nobody can win from here."
    if not race.exact and race.wins[best] - sorted(race.wins)[-2] < 3 * race.error_of(
        race.wins[best]
    ):
        said = "The leading seats are too close to call."
    updates: Updates = {"mid-game": tables.joined(said, tables.method(race))}
    for seat, wins in enumerate(race.wins, 1):
        updates[f"share-{seat}"] = {"--share": f"{wins:.1%}"}
        updates[f"chance-{seat}"] = tables.chance(race, wins)
    return updates


@guarded(says="caption", clears=["board", "key", "tokens"])
def _placed(view: View) -> Updates:
    tokens = _tokens(view.board, _squares(view), _seat(view, MOVER))
    return BOARD.painted(view, UNPAINTED) | {"tokens": tokens}


@continuing(says="caption", fields=FIELDS)
def _painted(view: View) -> Updates:
    squares, mover = _squares(view), _seat(view, MOVER)
    position = Position(view.game, view.table.seats, squares, _seat(view, NEXT))
    jointly = races.raced(view.board, view.table).exact
    with races.time_for(view.board, view.table):
        chances, is_whole = position.winning_chances(mover - 1, jointly)
    chances[-1] = 1
    ends = sure_ends(seat_boards(view.board, view.table.seats)[mover - 1])
    chances[list(ends)] = chances[list(ends.values())]
    title = f"player {mover}'s chance of winning"
    caption = tables.joined(
        f"{title.capitalize()} from each square, with the others where they are.",
        "" if is_whole else f"The paint leaves {meeting_words(view.board)} out.",
        "No game reaches the grey squares." if np.isnan(chances[1:]).any() else "",
    )
    paint = Paint(
        title,
        caption,
        chances.clip(0, 1),
        shares=True,
        limits=(0.0, 1.0),
        by_landing=ends,
        by_start=True,
        whose=view.table.words(view.board),
    )
    return BOARD.painted(view, paint)


def _tokens(board: chain.Board, squares: list[int], mover: int) -> list[Component]:
    points, top = art.places(board), row_count(board.squares, board.columns) - 0.5

    def token(seat: int, square: int) -> Component:
        across = (points[square].real + 0.5) / board.columns
        down = min(1.0, (top - points[square].imag) / height_in_squares(board))
        classes = f"token seated seat-{seat}" + (" chosen" if seat == mover else "")
        place = {"left": f"{across:.2%}", "top": f"{down:.2%}"}
        # The counters beside the board do the same for a keyboard.
        return controls.setter(
            f"{seat}",
            f"token-{seat}",
            {MOVER.key: f"{seat}"},
            kind=classes,
            style=place,
            tabIndex=-1,
            **w.attributes(data_square=square, aria_label=f"Player {seat}'s token"),
        )

    return [token(seat, square) for seat, square in enumerate(squares, 1)]
