"""Numbers and rules in plain words, shared by the command and the dashboard."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import starmap

from chain.base.arrays import Jump
from chain.boards.board import Board
from chain.boards.cards import NOTHING, card_effect
from chain.boards.chances import chance_text, exact_chance
from chain.boards.declarations import BEST
from chain.boards.declaring import Words
from chain.boards.dice import HIGHER_OF_TWO, OR, Die, Face, faces_in, mark_of, parse_die
from chain.boards.instructions import AGAIN, BACK, CARD, FORWARD, GO_TO, HOLD, MISS, REPEAT
from chain.boards.opening import openings
from chain.boards.rules import RULES, Rules
from chain.boards.special import effect_of

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# Stand-ins for a chance that is known not to be 0, or 1, though a float rounds it there.
TINY, NEARLY_SURE = 5e-324, 1 - 1e-16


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
    if abs(value) >= 1e9 or 0 < abs(value) < min(1e-4, 0.5 * 10**-decimals):
        return scientific(value, 2 if abs(value) > 1 else 1)
    if 0 < abs(value) < 0.5 * 10**-decimals:
        return f"{value:.2g}".replace("-", "−")
    if isinstance(value, int) or abs(value) >= 1e5:
        decimals = 0
    return f"{value + 0:,.{decimals}f}".replace("-", "−")


def estimate(value: float, error: float, decimals: int = 1) -> str:
    """With its standard error, if it has one, and then to that error's first digit."""
    if not error or math.isinf(value):
        return number(value, decimals)
    decimals = -math.floor(math.log10(float(f"{error:.1g}")))
    texts = (f"{round(each, decimals) + 0:,.{max(decimals, 0)}f}" for each in (value, error))
    return "\xa0±\xa0".join(texts).replace("-", "−")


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


def listed(items: Iterable[object], most: int = 12, last: str = "and") -> str:
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts = [*texts[: most - 1], f"{len(texts) - most + 1:,} more"]
    return f" {last} ".join([", ".join(texts[:-1]), texts[-1]] if len(texts) > 1 else texts)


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


def jump_name(jump: Jump, board: Board) -> str:
    """An instruction is worded as it was written."""
    if written := board.special.get(jump[0]):
        return f"“{effect_of(written).leading(*jump)}” on {jump[0]}"
    return f"{'ladder' if jump[1] > jump[0] else 'snake'} {arrow(jump)}"


def face_words(face: Face) -> str:
    if isinstance(face, int):
        return number(face)
    mark, times = mark_of(face)
    return {1: mark, 2: f"double {mark}"}.get(times, f"{mark} ×{times}")


def card_words(card: str) -> str:
    """As it is printed."""
    if card == NOTHING:
        return "Nothing happens"
    said = effect_words(card) if card == str(card_effect(card)) else card
    said = said.partition(":")[2].strip() if said.lower().startswith(f"{NOTHING}:") else said
    return said[:1].upper() + said[1:]


def deck_words(die: Die) -> str:
    return f"a deck of {counted(sum(die.deck), 'card')}" if die.deck else "a deck of marks"


def effect_words(text: str) -> str:
    kind = (effect := effect_of(text)).kind
    if kind == MISS:
        return "miss a turn" if effect.turns_missed == 1 else f"miss {effect.turns_missed} turns"
    if kind == HOLD:
        return f"wait for {listed(map(face_words, effect.faces), last='or')}"
    words = {AGAIN: "roll again", REPEAT: "repeat your move", CARD: "pick a card", GO_TO: text}
    return f"go {text}" if kind in (FORWARD, BACK) else words.get(kind, "wait for another player")


def effect_label(text: str) -> str:
    """Short enough for its square."""
    kind = effect_of(text).kind
    return effect_words(text) if kind in (MISS, AGAIN) else text.replace(HOLD, "wait for")


def meeting_words(board: Board) -> str:
    """What tokens do to each other, which one token's figures leave out."""
    bumping = {"none": "", "blocked": "blocking"}.get(board.rules.bump, "bumping")
    return listed(filter(None, [bumping, "rescues" if board.wells else ""]))


def special_name(square: int, effect: str) -> str:
    return f"{square}: {effect_words(effect)}"


def squares_by_effect(board: Board) -> dict[str, list[int]]:
    squares: dict[str, list[int]] = {}
    for square, effect in board.special.items():
        squares.setdefault(effect, []).append(square)
    return dict(sorted(squares.items()))


def layout_summary(board: Board) -> str:
    ladders = sum(end > start for start, end in board.jumps.items())
    counts = [counted(ladders, "ladder"), counted(len(board.jumps) - ladders, "snake")]
    special = [counted(len(board.special), "special square")] if board.special else []
    counts = counts if board.jumps or len(board.all_jumps) == 0 else []
    marks = [counted(len(board.marks), "mark")] if board.marks else []
    cards = [f"{counted(sum(board.cards.values()), 'card')} (each put back)"] if board.cards else []
    return ", ".join([*counts, *special, *marks, *cards, counted(board.squares, "square")])


def any_of(faces: int | str) -> str:
    """ "6", or "1, 3 or 6"."""
    return listed(map(face_words, faces_in(faces)), last="or")


def chance_words(chance: float) -> str:
    hundredths = 100 * exact_chance(chance)
    return f"{hundredths}%" if hundredths.denominator == 1 else chance_text(chance)


def earning_rolls(rules: Rules) -> str:
    if rules.earns == "doubles":
        return "doubles"
    if rules.earns == "highest" and OR in rules.die:
        return "a die's highest"
    return any_of(rules.totals[-1] if rules.earns == "highest" else rules.earns)


def rule_phrases(rules: Rules) -> dict[str, str]:
    """By rule: a few words, or none for a rule that is not in play. `again` speaks for `earns`."""
    die = rules.die if len(rules.die) <= 40 else f"{rules.die[:39]}…"
    die = "the higher of two d6" if die == HIGHER_OF_TWO else die
    if rules.marks:
        die = f"{die_words(rules.die)}, each put back"
    earning, climb = earning_rolls(rules), rules.climb_chance
    opens = [f"{each.name} → {each.square}" for each in openings(rules.opening)]
    with_numbers = {
        "start": f"start on {rules.start}" if rules.start else "start off the board",
        "die": die if rules.marks or "d" in die else f"die {die}",
        "again": f"{earning} roll{'s' * (earning != 'doubles')} again" if rules.again else "",
        "entry": "" if rules.entry is None else f"{any_of(rules.entry)} to enter",
        "climb": f"climb {chance_words(climb)} of ladders" if climb < 1 else "",
        "slide": f"slide down {chance_words(rules.slide)} of snakes" if rules.slide < 1 else "",
        "opening": f"opening {', '.join(opens)}" if opens else "",
        "strategy": f"{rules.strategy} play" if rules.has_choice else "",
    }
    names = (name for name in RULES if name != "earns")
    return {name: rules.words(name).phrase or with_numbers.get(name, "") for name in names}


def declared_words(board: Board, reader: Callable[[Words], str]) -> dict[str, str]:
    """By rule that has any for this reader."""
    blanks = {"finish": board.squares, "earning": earning_rolls(board.rules).removesuffix("s")}
    said = ((name, reader(board.rules.words(name))) for name in RULES)
    return {name: words.format(**blanks) for name, words in said if words}


def die_words(text: str) -> str:
    """As a family would name it."""
    if OR in text:
        has_letters = text.replace(OR, "").islower()
        return (
            f"a choice of {text.count(OR) + 1} dice" if has_letters else f"a choice of {text[:80]}"
        )
    die = parse_die(text)
    if die.marks:
        return deck_words(die)
    if not die.sides:
        return f"a spinner of {text if len(text) <= 40 else f'{text[:39]}…'}"
    return listed(starmap(_dice_words, Counter(die.sides).items())) + bonus_words(die.bonus)


def _dice_words(sides: int, count: int) -> str:
    dice = {1: "a die", 2: "two dice"}.get(count, f"{count} dice")
    ordinary = dice.replace("a die", "an ordinary die").replace(" dice", " ordinary dice")
    return ordinary if sides == 6 else f"{dice} with {sides} sides"


def bonus_words(bonus: int) -> str:
    return f", {'plus' if bonus > 0 else 'minus'} {abs(bonus)}" if bonus else ""


def opening_words(rules: Rules) -> list[tuple[str, int]]:
    """Each throw, with its square. Dice come before a total that they could add up to."""
    by_dice_first = sorted(openings(rules.opening), key=lambda each: len(each.thrown) == 1)
    return [(listed(map(number, each.thrown), 20), each.square) for each in by_dice_first]


def plain_rules_line(board: Board) -> str:
    """With everyday words first, and the field's term after."""
    rules = board.rules
    phrases = rule_phrases(rules)
    if not rules.marks:
        phrases["die"] = die_words(rules.die) + (f" ({rules.die})" if "d" in rules.die else "")
    if board.card_effects and not rules.marks:
        phrases["cards"] = "each card put back"
    return _line(rules, phrases)


def rules_line(rules: Rules) -> str:
    return _line(rules, rule_phrases(rules))


def _line(rules: Rules, phrases: dict[str, str]) -> str:
    if rules.has_choice and rules.strategy == BEST:
        phrases["strategy"] += ", for one's own fewest turns, not watching the others"
    return " · ".join(filter(None, phrases.values()))


def strategy_note(rules: Rules) -> str:
    if rules.has_choice or rules.strategy == BEST:
        return ""
    return f"These rules have nothing to choose, so the strategy {rules.strategy} changes nothing."
