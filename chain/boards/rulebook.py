"""A game's rules in whole sentences, precise enough to work the answers from."""

from chain.boards.board import Board
from chain.boards.declaring import Acts
from chain.boards.dice import Die
from chain.boards.instructions import AGAIN, CARD, HOLD, INSTRUCTIONS, MISS, REPEAT
from chain.boards.rules import Rules
from chain.boards.special import effect_of
from chain.boards.wording import (
    any_of,
    bonus_words,
    chance_words,
    counted,
    declared_words,
    earning_rolls,
    face_words,
    listed,
    number,
    opening_words,
    squares_by_effect,
    squares_named,
    strategy_note,
)


def rule_sentences(board: Board) -> list[str]:
    rules, said = board.rules, declared_words(board, lambda words: words.precise)
    start = f"on square {rules.start}" if rules.start else "off the board, on square 0"
    entry = "" if rules.entry is None else any_of(rules.entry)
    sentences = [
        f"A player's counter starts {start}."
        + (
            " It does not take the jump there until it lands on it."
            if rules.start in board.all_jumps
            else ""
        ),
        *(
            f"From the start, a throw of {thrown} lands it on square {square}."
            for thrown, square in opening_words(rules)
        ),
        entry and f"It stays on square 0 until it rolls {entry}, which lands it on square 1.",
        *_dice(rules),
        said.pop("finish"),
        *_jumps(board, said.pop("cascade"), said.pop("shield", "")),
        _instructions(board),
        *(_special(effect, squares) for effect, squares in squares_by_effect(board).items()),
        *_cards(board),
        *_extra_rolls(board, said.pop("third")),
        *_choices(rules, said),
        *said.values(),
        "A game's length counts turns, the winning turn included.",
    ]
    return list(filter(None, sentences))


def _dice(rules: Rules) -> list[str]:
    said = [_die(die, rules) for die in rules.dice]
    if not said[1:]:
        return said
    each = (
        f"With {die.text}, {text[0].lower()}{text[1:]}"
        for die, text in zip(rules.dice, said, strict=True)
    )
    return ["Before each roll the player chooses what to throw.", *each]


def _choices(rules: Rules, said: dict[str, str]) -> list[str]:
    """Takes its sentences out of those that are `said`."""
    strategy = said.pop("strategy")
    if not rules.has_choice:
        return [strategy_note(rules)]
    moves = [said.pop(name) for name in rules.acting_on(Acts.THROW) if name in said]
    return [
        *moves,
        "It must make a move if one fits." * bool(moves),
        said.pop("climb", ""),
        strategy,
    ]


def _die(die: Die, rules: Rules) -> str:
    count, bonus = len(die.sides), bonus_words(die.bonus)
    if die.marks:
        return _deck(die)
    if count > 1:
        alike = len(set(die.sides)) == 1
        sides = f"each with faces 1 to {die.sides[0]}" if alike else f"of {listed(die.sides)} sides"
        return f"A roll is the sum of {count} fair dice, {sides}{bonus}.{_staying(die, rules)}"
    if len(die.faces) == 1:
        return f"Every roll moves {number(die.numbers[0])}."
    if count:
        return (
            f"A roll is one fair die with faces 1 to {die.sides[0]}{bonus}.{_staying(die, rules)}"
        )
    pairs = zip(die.numbers, die.fractions, strict=True)
    chances = listed(f"{number(face)} (chance {p})" for face, p in pairs)
    return f"A roll moves {chances}.{_staying(die, rules)}"


def _deck(die: Die) -> str:
    shares = map(str, die.deck) if die.deck else (f"chance {each}" for each in die.fractions)
    faces = (f"{face_words(face)} ({share})" for face, share in zip(die.faces, shares, strict=True))
    return (
        f"A roll draws one of these, and puts it back: {listed(faces, 40)}. A mark moves the "
        "counter to the next square that has it, and a double to the second. If there are too few, "
        "the move passes the finish. A mark that only one square has moves it there, ahead or "
        "behind."
    )


def _cards(board: Board) -> list[str]:
    deck = listed((f"“{card}” ({count})" for card, count in board.cards.items()), 40)
    moving = (
        "A counter draws at most one card in a roll. A card's move lands as a roll does, and one "
        "that does not fit leaves the counter on the card square."
    )
    return [f"The cards are {deck}.", moving] if board.card_effects else []


def _staying(die: Die, rules: Rules) -> str:
    back = f" A negative roll moves back, no lower than square {min(1, rules.start)}."
    return (" A 0 stays put." if 0 in die.faces else "") + (back if die.numbers[0] < 0 else "")


def _jumps(board: Board, cascade: str, shield: str) -> list[str]:
    chances = listed(
        f"a {jump} with chance {chance_words(chance)}"
        for jump, chance in (("ladder", board.rules.climb_chance), ("snake", board.rules.slide))
        if chance < 1
    )
    by_chance = (
        chances and f"But the counter takes {chances}. Otherwise it rests where the jump starts."
    )
    return [cascade, by_chance, shield] if board.all_jumps or not board.special else []


def _instructions(board: Board) -> str:
    said = [f"“{board.special[s]}” on {s}" for s in board.squares_of(*INSTRUCTIONS)]
    counts = "count as ladders if they lead up, and as snakes if they lead down"
    return f"Instructions {counts}: {listed(said)}." if said else ""


def _special(text: str, squares: list[int]) -> str:
    where = squares_named(squares).replace(" and ", " or ").replace("squares", "square")
    effect = effect_of(text)
    if effect.kind in INSTRUCTIONS:
        return ""
    if effect.kind == REPEAT:
        return (
            f"On {where} the counter moves on by the same step, the way that it was going, and "
            "lands again. It stays if that does not fit, or would go below square 1."
        )
    if effect.kind == CARD:
        return f"When a move ends on {where}, the counter draws a card, obeys it, and puts it back."
    if effect.kind == HOLD:
        faces = listed(map(face_words, effect.faces), last="or")
        return f"A counter leaves {where} only with {faces}. Any other roll is spent."
    if effect.kind in (MISS, AGAIN):
        turns = effect.turns_missed
        missed = "turn is" if turns == 1 else f"{counted(turns, 'turn')} are"
        then = f"the turn ends and the next {missed} missed" if turns else "the counter rolls again"
        return f"When a move ends on {where}, {then}."
    return (
        f"A counter that is alone on {where} (a well) makes no roll. While another is there it "
        "rolls as usual. Nobody is bumped or blocked there."
    )


def _extra_rolls(board: Board, third: str) -> list[str]:
    if not board.rules.again:
        return ["Each turn is one roll." if not board.can(AGAIN) else ""]
    earns = f"Rolling {earning_rolls(board.rules)} earns another roll in the same turn"
    return [f"{earns}, even if the counter could not move.", third]
