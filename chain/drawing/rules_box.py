"""How to play, for a child: only the rules that this board needs, in the order of a turn."""

from collections.abc import Sequence
from fractions import Fraction

from chain.boards.board import Board
from chain.boards.chances import exact_chance
from chain.boards.declarations import CHOICE
from chain.boards.dice import HIGHER_OF_TWO
from chain.boards.instructions import AGAIN, CARD, HOLD, INSTRUCTIONS, MISS, REPEAT, WELL
from chain.boards.rules import Rules
from chain.boards.table import Seat, seat_boards
from chain.boards.wording import (
    any_of,
    bonus_words,
    counted,
    declared_words,
    die_words,
    earning_rolls,
    listed,
    number,
    opening_words,
)

_SIGNS = {MISS: "MISS A TURN", AGAIN: "ROLL AGAIN"} | {kind: kind.upper() for kind in INSTRUCTIONS}
_SQUARES = {
    REPEAT: "If you land on REPEAT, move the same number again, the way that you were going.",
    HOLD: "On WAIT FOR, stay until you roll one of its numbers. Then move that many.",
    CARD: "On CARD, pick a card, do what it says, and shuffle it back in. Pick only one a roll.",
    WELL: "On WELL, wait until another counter joins you. Any number may share it.",
}
_BY_MARKS = {HOLD: "On WAIT FOR, stay until you draw what it says. Then move."}


def how_to_play(board: Board, seats: Sequence[Seat] = ()) -> list[str]:
    rules, said = board.rules, declared_words(board, lambda words: words.simple)
    winning, third = said.pop("finish"), said.pop("third", "")
    kinds = {effect.kind for effect in board.effects.values()}
    signs = [sign for kind, sign in _SIGNS.items() if kind in kinds]
    jumps = _jumps(board)
    steps = [
        _beginning(rules),
        _moving(rules),
        *(
            f"From START, if you roll {dice}, go to {square}."
            for dice, square in opening_words(rules)
        ),
        *(jumps if board.jumps else []),
        f"If you land on {listed(signs, last='or')}, do what it says." if signs else "",
        *([] if board.jumps else jumps),
        *(
            step
            for kind, step in (_SQUARES | (_BY_MARKS if rules.marks else {})).items()
            if kind in kinds
        ),
        "If you land on a square with words, read them out." if board.words else "",
        f"If you roll {earning_rolls(rules)}, roll again. {third}".strip() if rules.again else "",
        *said.values(),
        winning,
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
        "strategy": "Make your choices without thinking." if ours.strategy == "random" else "",
    }
    said = [
        step
        for name, step in steps.items()
        if step and getattr(ours, name) != getattr(theirs, name)
    ]
    return " ".join([f"Player {player} only:", *said]) if said else ""


def _beginning(rules: Rules) -> str:
    square = f" (square {rules.start})" if rules.start > 1 else ""
    put = f"Put your counter on START{square}, and take turns."
    return put if rules.entry is None else f"{put} Roll {any_of(rules.entry)} to move to square 1."


def _moving(rules: Rules) -> str:
    die, *others = rules.dice
    if rules.marks:
        return (
            f"{'Choose a deck. ' * bool(others)}Draw a card, and shuffle it back in. Move to "
            "the next square like it, or to the second for a double. If only one square is like "
            "it, go there, even backwards."
        ) + " For a number, move that many." * any(each.numbers for each in rules.dice)
    if others:
        names = (die_words(each.text) for each in rules.dice)
        roll = f"Choose {listed(names, last='or')}. Roll,"
    elif rules.die == HIGHER_OF_TWO:
        roll = "Roll a die twice, take the higher number,"
    elif die.sides:
        dice = die_words(rules.die).removesuffix(bonus_words(die.bonus))
        dice = dice.replace("an ordinary", "a").replace("ordinary ", "").replace("two", "2")
        bonus = f" {'add' if die.bonus > 0 else 'take away'} {abs(die.bonus)}," if die.bonus else ""
        roll = (
            f"Roll {dice},{' add them up,' if die.sides[1:] and rules.use == 'sum' else ''}{bonus}"
        )
    else:
        least = min(die.fractions)
        pairs = zip(die.numbers, die.fractions, strict=True)
        sizes = [
            number(face) + (f" ({p / least} times as big)" if p > least else "")
            for face, p in pairs
        ]
        roll = f"Spin a spinner marked {listed(sizes, 20)},"
    far = {"either": "by either die", "any": "by either die or by both"}.get(
        rules.use, "that many squares"
    )
    back = (
        " For a minus number, move back." if any(each.numbers[0] < 0 for each in rules.dice) else ""
    )
    return f"{roll} and move {far}{', forwards or backwards' if rules.reverse else ''}.{back}"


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
    if rules.climb == CHOICE:
        return "If you land at the foot of a ladder, you may climb it or stay."
    chance = "" if rules.climb == 1 else f"{_sometimes(exact_chance(rules.climb_chance))}, "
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
    rules, jumps = board.rules, board.all_jumps.items()
    is_usual = rules.climb == rules.slide == 1 and not rules.shield
    told, steps = board.jumps.items() if is_usual else jumps, []
    if any(end > start for start, end in told):
        steps.append(_climbing(rules) if rules.climb else "Ignore the ladders.")
    if any(end < start for start, end in told):
        steps.append(_sliding(rules) if rules.slide else "Ignore the snakes.")
        steps.append(_shields(rules) if rules.shield and rules.slide else "")
    has_arrows = len(board.all_jumps) > len(board.jumps)
    if has_arrows and not is_usual:
        steps.append(
            "An arrow that leads on counts as a ladder, and one that leads back as a snake."
        )
    if any(end in board.all_jumps for _, end in jumps):
        then = "take that one too." if rules.cascade else "stop there."
        what = "a snake, ladder or arrow" if has_arrows else "a snake or ladder"
        steps.append(
            f"If {what if board.jumps else 'an arrow'} brings you to the start of another, {then}"
        )
    return steps
