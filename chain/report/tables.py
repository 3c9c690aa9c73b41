"""A table of players in words. A simulated figure gets its error, and only the digits it earns."""

import math
from collections.abc import Sequence

from chain.analysis.table.handicaps import Handicap
from chain.analysis.table.head_start import HeadStart
from chain.analysis.table.race import Race
from chain.boards.board import Board
from chain.boards.table import Seat, seat_board, seconds
from chain.boards.wording import counted, estimate, listed, percent
from chain.report.sentences import about_roll
from chain.sampling.tables import TableRoll


def chance(race: Race, value: float, decimals: int = 1) -> str:
    if race.exact:
        return percent(value, decimals)
    if value in (0, 1):
        return f"{'all' if value else 'none'} of {race.games:,}"
    return estimate(100 * value, 100 * race.error_of(value)) + "%"


def rounds(race: Race, decimals: int = 1) -> str:
    return estimate(race.mean_rounds, race.turns_error / len(race.wins), decimals)


def minutes(race: Race, pace: float) -> str:
    return estimate(race.minutes(pace), race.turns_error * pace / 60)


def method(race: Race) -> str:
    return "" if race.exact else f"Simulated, from {race.games:,} games; ± is the standard error."


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def nine_in_ten(race: Race, pace: float) -> str:
    most = race.quantile(0.9)
    if most is None:
        return "Fewer than nine games in ten ever end."
    about, spent = "" if race.exact else "about ", math.ceil(most * len(race.wins) * pace / 60)
    within = f"{about}{counted(most, 'round')}, or {counted(spent, 'minute')}"
    return f"Nine games in ten end within {within}."


def about_race(race: Race, pace: float) -> str:
    players = counted(len(race.wins), "player")
    if math.isinf(race.mean_rounds):
        return (
            f"With {players}, the chance that nobody ever finishes is "
            f"{chance(race, race.nobody)}, so a game has no mean length."
        )
    return (
        f"With {players} a game takes {rounds(race)} rounds on average: "
        f"{minutes(race, pace)} minutes at {seconds(pace)} a turn."
    )


def about_stuck(race: Race) -> str:
    if not race.nobody:
        return ""
    if race.nobody == 1 and race.exact:
        return "At this table nobody ever finishes."
    return f"At this table the chance that nobody ever finishes is {chance(race, race.nobody)}."


def about_table(race: Race, pace: float) -> str:
    return joined(about_race(race, pace), nine_in_ten(race, pace), method(race))


def about_bumping(race: Race, without: Race, pace: float) -> str:
    """What bumping changes: how much longer a game takes, and who gains."""
    if race.nobody == without.nobody == 1:
        return ""
    if race.nobody or without.nobody:
        return (
            f"Bumping takes the chance that nobody finishes from {percent(without.nobody)} "
            f"to {chance(race, race.nobody)}."
        )
    more, error = race.minutes(pace) - without.minutes(pace), race.turns_error * pace / 60
    if abs(more) <= max(2 * error, 1e-9 * without.minutes(pace)):
        length = "makes no measurable difference to the length"
    else:
        length = f"{'adds' if more > 0 else 'saves'} {estimate(abs(more), error)} minutes"
    gains = [ours - theirs for ours, theirs in zip(race.wins, without.wins, strict=True)]
    seat = gains.index(max(gains))
    error = race.error_of(race.wins[seat])
    if gains[seat] <= max(3 * error, 1e-9):  # the best of several seats clears two errors by luck
        return f"Bumping {length}, and no seat gains{' measurably' if error else ''}."
    points = estimate(100 * gains[seat], 100 * error, 2)
    return f"Bumping {length}, and player {seat + 1} gains most: {points} points in a hundred."


def about_head_start(fairest: HeadStart, race: Race | None) -> str:
    chances = [chance(race, wins, 2) if race else percent(wins, 2) for wins in fairest.wins]
    moved = len(set(fairest.squares)) > 1
    if len(chances) == 2:
        odds = f"the first wins with chance {chances[0]} and the second {chances[1]}"
        starts = f"the second of two players on square {fairest.square}"
    else:
        odds = f"the seats win with chances {listed(chances)}"
        later = "2 and 3" if len(chances) == 3 else f"2 to {len(chances)}"
        starts = f"players {later} on squares {listed(fairest.squares[1:])}"
    players = "two" if len(chances) == 2 else len(chances)
    text = (
        f"Start {starts}: then" if moved else f"No head start makes {players} players' game fairer:"
    )
    return joined(f"{text} {odds}.", method(race) if race else "")


def handicap_name(handicap: Handicap) -> str:
    value = int(str(handicap.seat[handicap.rule]))
    if handicap.rule == "start":
        return f"Start on {value}" if value else "Start off the board"
    return f"Give {counted(value, 'shield')}" if value else "Take the shields away"


def worth_offering(found: Sequence[Handicap], board: Board, seat: Seat) -> list[Handicap]:
    """Those that would change anything for a seat that has these rules now."""
    return [each for each in found if seat_board(board, each.seat) != seat_board(board, seat)]


def no_help(seat: int) -> str:
    return f"No other start, and no other number of shields, brings player {seat} nearer to that."


def about_handicap(handicap: Handicap, seat: int) -> str:
    race = handicap.race
    return joined(f"player {seat} wins {chance(race, race.wins[seat - 1])} of games.", method(race))


def about_table_roll(each: TableRoll, boards: Sequence[Board]) -> str:
    told = about_roll(each.roll, boards[each.seat]).partition(": ")[2]
    bumps = [f", and bumps player {seat + 1} to {square}" for seat, square in each.bumped.items()]
    return f"Round {each.roll.turn}: player {each.seat + 1} {told}{''.join(bumps)}"
