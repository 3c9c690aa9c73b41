"""The odds now, and how they have gone."""

from collections.abc import Sequence

from dash import html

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
from dashboard.state.seating import PLAYERS, seat_text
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
        tally = f"{view.address.fields.get('tally', '')} {rounds}".strip()
        changes = ANEW | {"page": "luck", "tally": tally, PLAYERS.key: f"{sitting.players}"}
        add = controls.setter("Add it to the tally", "to-tally", changes)
        ending += [] if playing.beginning else [add]
    return {
        "story": story_chart(view.board, story, playing.names, colours, marked),
        "ending": ending,
    }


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
