"""How to play, for a child: only the rules that this board needs, in the order of a turn."""

from collections.abc import Sequence
from fractions import Fraction

from chain.boards.board import Board
from chain.boards.chances import exact_chance
from chain.boards.dice import HIGHER_OF_TWO, parse_die
from chain.boards.rules import Rules
from chain.boards.special import AGAIN
from chain.boards.table import Seat, seat_boards
from chain.boards.wording import any_of, counted, earning_rolls, listed, number


def how_to_play(board: Board, seats: Sequence[Seat] = ()) -> list[str]:
    rules = board.rules
    bumps = {
        "none": "",
        "start": "If you land on another counter, send it back to START.",
        "swap": "If you land on another counter, send it to the square that you just left.",
    }
    signs = sorted(
        {"ROLL AGAIN" if each == AGAIN else "MISS A TURN" for each in board.special.values()}
    )
    steps = [
        _beginning(rules),
        _moving(rules),
        *_jumps(board),
        f"If you land on {' or '.join(signs)}, do what it says." if signs else "",
        "If you land on a square with words, read them out." if board.words else "",
        _extra_rolls(rules),
        bumps[rules.bump] + (" Counters on START are safe." if rules.bump != "none" else ""),
        _winning(board),
        *(_handicap(number, own, board) for number, own in enumerate(seat_boards(board, seats), 1)),
    ]
    return list(filter(None, steps))


def _handicap(player: int, own: Board, usual: Board) -> str:
    ours, theirs = own.rules, usual.rules
    entering = (
        f"Roll {any_of(ours.entry)}" if ours.entry is not None else "You need no special roll"
    )
    steps = {
        "start": f"Your START is {f'square {ours.start}' if ours.start else 'off the board'}.",
        "entry": f"{entering} to begin.",
        "die": _moving(ours),
        "climb": _climbing(ours) if ours.climb else "You never climb a ladder.",
        "slide": _sliding(ours) if ours.slide else "You never slide down a snake.",
        "shield": _shields(ours) if ours.shield else "You have no shields.",
    }
    said = [step for name, step in steps.items() if getattr(ours, name) != getattr(theirs, name)]
    return " ".join([f"Player {player} only:", *said]) if said else ""


def _beginning(rules: Rules) -> str:
    square = f" (square {rules.start})" if rules.start > 1 else ""
    put = f"Put your counter on START{square}, and take turns."
    return put if rules.entry is None else f"{put} Roll {any_of(rules.entry)} to move to square 1."


def _moving(rules: Rules) -> str:
    die, (count, summed, sides) = parse_die(rules.die), rules.die.partition("d")
    if rules.die == HIGHER_OF_TWO:
        roll = "Roll a die twice, take the higher number,"
    elif summed:
        kind = "" if sides == "6" else f" with {sides} sides"
        roll = f"Roll {count} dice{kind}, add them up," if count else f"Roll a die{kind},"
    else:
        least = min(die.fractions)
        pairs = zip(die.faces.tolist(), die.fractions, strict=True)
        sizes = [
            number(face) + (f" ({p / least} times as big)" if p > least else "")
            for face, p in pairs
        ]
        roll = f"Spin a spinner marked {listed(sizes, 20)},"
    back = " For a minus number, move back." if die.faces[0] < 0 else ""
    return f"{roll} and move that many squares.{back}"


def _sometimes(exact: Fraction) -> str:
    if exact.denominator == 2:
        return "toss a coin. If it is heads"
    if exact.denominator in (3, 6):
        return f"roll a die. On {any_of(','.join(map(str, range(7 - int(6 * exact), 7))))}"
    if exact.denominator == 4:
        return f"toss two coins. If {'both are' if exact.numerator == 1 else 'either is'} heads"
    top, bottom = exact.as_integer_ratio()
    wanted = "1" if top == 1 else f"{top} or less"
    return f"draw a number from 1 to {bottom:,}. If it is {wanted}"


def _climbing(rules: Rules) -> str:
    chance = "" if rules.climb == 1 else f"{_sometimes(exact_chance(rules.climb))}, "
    return f"If you land at the foot of a ladder, {chance}climb to the top."


def _sliding(rules: Rules) -> str:
    chance = (
        "" if rules.slide == 1 else f"{_sometimes(1 - exact_chance(rules.slide))}, stay. If not, "
    )
    return f"If you land on a snake's head, {chance}slide down to its tail."


def _shields(rules: Rules) -> str:
    shields = counted(rules.shield, "shield")
    return f"You have {shields}. When you would slide, use one up and stay instead."


def _jumps(board: Board) -> list[str]:
    rules, jumps = board.rules, board.jumps.items()
    steps = []
    if any(end > start for start, end in jumps):
        steps.append(_climbing(rules) if rules.climb else "Ignore the ladders.")
    if any(end < start for start, end in jumps):
        steps.append(_sliding(rules) if rules.slide else "Ignore the snakes.")
        steps.append(_shields(rules) if rules.shield and rules.slide else "")
    if any(end in board.jumps for _, end in jumps):
        then = "take that one too." if rules.cascade else "stop there."
        steps.append(f"If a snake or ladder brings you to the start of another, {then}")
    return steps


def _extra_rolls(rules: Rules) -> str:
    third = {
        "free": "",
        "restart": " But the third time in one turn, go back to START.",
        "forfeit": " But the third time in one turn, go back to where your turn began.",
    }[rules.third]
    return f"If you roll {earning_rolls(rules)}, roll again.{third}" if rules.again else ""


def _winning(board: Board) -> str:
    exactly = f"The first to land exactly on {board.squares} wins. If you roll too many, "
    return {
        "overshoot": f"The first to reach {board.squares} wins.",
        "exact": exactly + "stay where you are.",
        "bounce": exactly + "count the rest backwards.",
        "reroll": exactly + "roll again.",
    }[board.rules.finish]
