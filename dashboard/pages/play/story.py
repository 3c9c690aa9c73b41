"""The odds now, and how they have gone."""

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from chain.analysis.playing.odds import Outlook
from chain.report import playing as words
from dashboard.components import controls
from dashboard.components.guard import Updates
from dashboard.components.seats import odds_rows
from dashboard.downloads import csv_text
from dashboard.figures.played import story_chart
from dashboard.pages.play.placing import ANEW
from dashboard.state.playing import Playing
from dashboard.state.races import raced
from dashboard.state.seating import seat_text
from dashboard.state.tallies import TALLY, Collected
from dashboard.state.view import View


def odds(view: View, playing: Playing, outlook: Outlook, colours: Sequence[str]) -> Updates:
    sitting, now = playing.sitting, playing.now
    tokens = zip(sitting.position.games, now.states, strict=True)
    labels = {sitting.seat(i): game.moves.label(state) for i, (game, state) in enumerate(tokens)}
    names = [[name, html.Small(f" on {labels[seat]}")] for seat, name in enumerate(playing.names)]
    lit = None if now.mover is None else sitting.seat(now.mover)
    return {
        "odds": odds_rows("play", names, outlook.wins, outlook.games, colours, lit),
        "left": words.time_left(outlook, view.table.pace),
    }


def told(view: View, playing: Playing, colours: Sequence[str]) -> Updates:
    sitting, moments = playing.sitting, playing.course.moments
    story, marked, ending = playing.odds.story(moments), None, list[object]()
    if sitting.winner(playing.now) is not None:
        marked, most = words.turning_point(sitting, moments, story, playing.names)
        rounds, race = (
            sitting.rounds(playing.now),
            raced(view.board, view.table, **playing.beginning),
        )
        ending = [html.P(most), html.P(words.how_unusual(race, rounds))]
        ending += [] if playing.beginning or playing.invented else _to_the_tally(view, rounds)
    return {
        "story": story_chart(view.board, story, playing.names, colours, marked),
        "ending": ending,
    }


def _to_the_tally(view: View, rounds: int) -> list[Component]:
    collected, luck = Collected.at(view.address), ANEW | {"page": "luck"}
    if collected.has_the_game_played:
        return [controls.setter("This game is in the tally: see it", "to-tally", luck, kind="link")]
    changes = luck | collected.with_the_game_played(rounds)
    if collected.is_this_game or not view[TALLY]:
        return [controls.setter("Add it to the tally", "to-tally", changes)]
    said = f"The tally has games that were played {collected.words}, so this is not one."
    return [
        html.P(said),
        controls.setter("Replace it with a tally of this game", "new-tally", changes),
    ]


def odds_csv(view: View) -> str:
    playing = Playing(view.address)
    sitting, now = playing.sitting, playing.now
    outlook, games = playing.odds.at(now), playing.odds.at(now).games
    rolls_next = None if now.mover is None else sitting.seat(now.mover) + 1
    rows = [
        (
            n,
            seat_text(seat),
            square,
            n == rolls_next,
            p,
            (p * (1 - p) / games) ** 0.5 if games else 0.0,
        )
        for n, seat, square, p in zip(
            playing.seats, view.table.seats, sitting.squares(now), outlook.wins, strict=True
        )
    ]
    heads = ["player", "handicap", "square", "rolls_next", "wins", "standard_error"]
    return csv_text(view.board, heads, rows, view.table.words(view.board))
