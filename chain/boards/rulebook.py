"""A game's rules in whole sentences, precise enough to work the answers from."""

from chain.boards.board import Board
from chain.boards.dice import parse_die
from chain.boards.rules import Rules
from chain.boards.special import turns_missed
from chain.boards.wording import (
    any_of,
    chance_words,
    counted,
    earning_rolls,
    listed,
    number,
    squares_by_effect,
    squares_named,
)

_BUMPED = "With several players, a token that another's move ends on is placed "
_SAFE = ", and has nothing left to miss. Square 0 and the starts are safe."
_BUMPS = {
    "none": "",
    "start": f"{_BUMPED}on its start{_SAFE}",
    "swap": f"{_BUMPED}where that roll was made from{_SAFE}",
}


def rule_sentences(board: Board) -> list[str]:
    rules = board.rules
    start = f"on square {rules.start}" if rules.start else "off the board, on square 0"
    entry = "" if rules.entry is None else any_of(rules.entry)
    sentences = [
        f"A player's counter (the token) starts {start}."
        + (
            " It does not take the jump there until it lands on it."
            if rules.start in board.jumps
            else ""
        ),
        entry and f"It stays on square 0 until it rolls {entry}, which lands it on square 1.",
        _die(rules),
        _finish(rules, board.squares),
        *_jumps(rules),
        *(_special(effect, squares) for effect, squares in squares_by_effect(board).items()),
        *_extra_rolls(board),
        _BUMPS[rules.bump],
        "A game's length counts turns, the winning turn included.",
    ]
    return list(filter(None, sentences))


def _die(rules: Rules) -> str:
    die = parse_die(rules.die)
    count, summed, sides = rules.die.partition("d")
    if summed and count:
        return f"A roll is the sum of {count} fair dice, each with faces 1 to {sides}."
    if len(die.faces) == 1:
        return f"Every roll moves {number(int(die.faces[0]))}."
    if summed:
        return f"A roll is one fair die with faces 1 to {sides}."
    pairs = zip(die.faces.tolist(), die.fractions, strict=True)
    return (
        f"A roll moves {listed(f'{number(face)} (chance {p})' for face, p in pairs)}."
        + (" A 0 stays put." if 0 in die.faces else "")
        + (
            f" A negative roll moves back, no lower than square {min(1, rules.start)}."
            if die.faces[0] < 0
            else ""
        )
    )


def _finish(rules: Rules, finish: int) -> str:
    exactly = f"It must land exactly on {finish}. If a roll would pass {finish}, "
    return {
        "exact": exactly + "the token stays where it is and the roll is spent.",
        "overshoot": f"Reaching or passing {finish} wins.",
        "bounce": exactly + "the token counts back by the excess, no lower than square 1, and "
        "lands there.",
        "reroll": exactly + "it is thrown again until one fits. If none can, the turn ends.",
    }[rules.finish]


def _jumps(rules: Rules) -> list[str]:
    chances = [
        f"a {jump} with chance {chance_words(chance)}"
        for jump, chance in (("ladder", rules.climb), ("snake", rules.slide))
        if chance < 1
    ]
    snakes = "snake" if rules.shield == 1 else f"{rules.shield} snakes"
    return [
        "Landing on a ladder's foot or a snake's head takes that jump. If it ends where another "
        + ("starts, that one is taken too, and so on." if rules.cascade else "starts, it stops."),
        f"But the token takes {listed(chances)}. Otherwise it rests where the jump starts."
        if chances
        else "",
        f"It ignores the first {snakes} that it would have ridden, and rests on the head."
        if rules.shield
        else "",
    ]


def _special(effect: str, squares: list[int]) -> str:
    turns = turns_missed(effect)
    missed = "turn is" if turns == 1 else f"{counted(turns, 'turn')} are"
    then = f"the turn ends and the next {missed} missed" if turns else "the token rolls again"
    where = squares_named(squares).replace(" and ", " or ").replace("squares", "square")
    return f"When a move ends on {where}, {then}."


def _extra_rolls(board: Board) -> list[str]:
    rules, earning = board.rules, earning_rolls(board.rules)
    if not rules.again:
        return ["Each turn is one roll." if all(map(turns_missed, board.special.values())) else ""]
    third = f"A third {earning.removesuffix('s')} in one turn is not moved: the turn ends and the "
    return [
        f"Rolling {earning} earns another roll in the same turn, even if the token could not move.",
        {
            "free": "There is no limit to such rolls.",
            "restart": third + "token goes back to its start.",
            "forfeit": third + "token goes back to where the turn began.",
        }[rules.third],
    ]
