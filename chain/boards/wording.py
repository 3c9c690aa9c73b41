"""Numbers and rules in plain words, shared by the command and the dashboard."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from chain.base.arrays import Jump
from chain.boards.board import Board
from chain.boards.dice import parse_die
from chain.boards.rules import RULES, Rules

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# Stand-ins for a chance that is known not to be 0, or 1, though a float rounds it there.
TINY, NEARLY_SURE = 5e-324, 1 - 1e-16
FINISH_NAMES = {finish: label.lower() for finish, label in RULES["finish"].choices.items()}


def scientific(value: float, digits: int = 2) -> str:
    mantissa, exponent = f"{value:.{digits}e}".split("e")
    return f"{mantissa.replace('-', '−')} × 10{str(int(exponent)).translate(_RAISED)}"


def number(value: float | None, decimals: int = 2) -> str:
    if type(value) is float and 0.5 <= value < 999:  # most numbers, and a board has hundreds
        return f"{value:.{decimals}f}"
    if value is None or math.isnan(value):
        return "none"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if abs(value) >= 1e9 or 0 < abs(value) < 0.5 * 10**-decimals:
        return scientific(value, 2 if abs(value) > 1 else 1)
    if isinstance(value, int) or abs(value) >= 1e5:
        decimals = 0
    return f"{value + 0:,.{decimals}f}".replace("-", "−")


def fraction_text(value: Fraction) -> str:
    """p/q, or p for a whole number. Decimal has no cap on digits, as `str` of an int has."""
    top, bottom = Decimal(value.numerator), Decimal(value.denominator)
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"


def signed(value: float, decimals: int = 2) -> str:
    return ("+" if value > 0 else "") + number(value, decimals)


def percent(chance: float, decimals: int = 1) -> str:
    """Never rounds to 0% or 100% a chance that is neither."""
    if chance < 0:
        return f"−{percent(-chance, decimals)}"
    if chance == 0 or chance >= 1:
        return "100%" if chance else "0%"
    if chance < 1e-300:
        return "under 10⁻³⁰⁰"
    if chance < 1e-4:
        return f"1 in {number(float(f'{1 / chance:.2g}'), 0)}"
    if chance < 0.01:
        return f"{100 * chance:.2g}%"
    text = f"{100 * chance:.{decimals}f}"
    return f"over {100 - 10**-decimals:.{decimals}f}%" if float(text) >= 100 else f"{text}%"


def share_of_games(chance: float) -> str:
    return f"{percent(chance)} {'games' if 1e-300 <= chance < 1e-4 else 'of games'}"


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], most: int = 12) -> str:
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts = [*texts[: most - 1], f"{len(texts) - most + 1:,} more"]
    return " and ".join([", ".join(texts[:-1]), texts[-1]] if len(texts) > 1 else texts)


def squares_named(squares: Sequence[int]) -> str:
    """ "square 99", or "squares 0, 5–14 and 20"."""
    runs: list[list[int]] = []
    for square in squares:
        if runs and runs[-1][-1] == square - 1:
            runs[-1].append(square)
        else:
            runs.append([square])
    parts = [part for run in runs for part in ([f"{run[0]}–{run[-1]}"] if len(run) > 2 else run)]
    return f"square{'' if len(squares) == 1 else 's'} {listed(parts)}"


def arrow(jump: Jump) -> str:
    return f"{jump[0]} → {jump[1]}"


def jump_name(jump: Jump) -> str:
    return f"{'ladder' if jump[1] > jump[0] else 'snake'} {arrow(jump)}"


def layout_summary(board: Board) -> str:
    ladders = sum(end > start for start, end in board.jumps.items())
    snakes = len(board.jumps) - ladders
    return ", ".join(
        [counted(ladders, "ladder"), counted(snakes, "snake"), counted(board.squares, "square")]
    )


def rules_line(rules: Rules) -> str:
    die = rules.die if len(rules.die) <= 40 else f"{rules.die[:39]}…"
    parts = [
        f"start on {rules.start}" if rules.start else "start off the board",
        die if "d" in die else f"die {die}",
        FINISH_NAMES[rules.finish],
        "jumps cascade" * rules.cascade,
        f"{parse_die(rules.die).faces[-1]} rolls again" * rules.again,
        f"third in a row {rules.third}s" * (rules.third != "free"),
        f"{rules.entry} to enter" * (rules.entry is not None),
    ]
    return " · ".join(filter(None, parts))


def rule_sentences(board: Board) -> list[str]:
    rules, finish = board.rules, board.squares
    highest = parse_die(rules.die).faces[-1]
    start = f"on square {rules.start}" if rules.start else "off the board, on square 0"
    sentences = [
        f"The token starts {start}."
        + " It does not take the jump there until it lands on it." * (rules.start in board.jumps),
        f"It stays on square 0 until it rolls {rules.entry}, which lands it on square 1."
        * (rules.entry is not None),
        _die_sentence(rules.die),
        {
            "exact": f"It must land exactly on {finish}. If a roll would pass {finish}, the token "
            "stays where it is and the roll is spent.",
            "overshoot": f"Reaching or passing {finish} wins.",
            "bounce": f"It must land exactly on {finish}. If a roll would pass {finish}, the token "
            "counts back by the excess, no lower than square 1, and lands there.",
        }[rules.finish],
        "Landing on a ladder's foot or a snake's head takes that jump. If it ends where another "
        + ("starts, that one is taken too, and so on." if rules.cascade else "starts, it stops."),
        f"Rolling {highest} earns another roll in the same turn, even if the token could not move."
        if rules.again
        else "Each turn is one roll.",
        {
            "free": "There is no limit to such rolls." * rules.again,
            "restart": f"A third {highest} in one turn is not moved: the turn ends and the token "
            "goes back to its start.",
            "forfeit": f"A third {highest} in one turn is not moved: the turn ends and the token "
            "goes back to where the turn began.",
        }[rules.third],
        "A game's length counts turns, the winning turn included.",
    ]
    return list(filter(None, sentences))


def _die_sentence(text: str) -> str:
    die = parse_die(text)
    count, summed, sides = text.partition("d")
    if summed and count:
        return f"A roll is the sum of {count} fair dice, each with faces 1 to {sides}."
    if len(die.faces) == 1:
        return f"Every roll moves {die.faces[0]}."
    if summed:
        return f"A roll is one fair die with faces 1 to {sides}."
    chances = listed(f"{f} (chance {p})" for f, p in zip(die.faces, die.fractions, strict=True))
    return f"A roll moves {chances}." + " A 0 stays put." * bool(die.faces[0] == 0)
