"""The variants of a comparison, as the address holds them: `variants=ab&a.board=…&b.board=…`."""

from dataclasses import dataclass

from chain import Board, ChainError, Game
from chain.base import limits
from chain.boards.declaring import rule_text
from chain.boards.rules import RULE_NAMES
from chain.boards.wording import FINISH_NAMES, rules_line
from dashboard.components.page import Action, Outcome, Scene
from dashboard.state import links as address
from dashboard.state.cache import solved
from dashboard.state.links import GAME_KEYS, Changes, Fields

LETTERS = "abcd"
KEYS = ("variants", *(f"{letter}.{key}" for letter in LETTERS for key in (*GAME_KEYS, "label")))
LONGEST_LABEL = 60


@dataclass(frozen=True)
class Variant:
    letter: str  # fixes its colour, whatever is added or removed
    name: str
    game: Game


def implied(scene: Scene) -> dict[str, str]:
    """The opening pair, which is written into the address only once it is changed."""
    if "variants" in scene.fields:
        return {}
    fields = {"variants": "ab"}
    for letter, finish in zip("ab", ("exact", "overshoot"), strict=True):
        own = address.game_fields(scene.board.with_rules(finish=finish))
        fields |= {f"{letter}.{key}": value for key, value in own.items()}
    return fields


def variants(scene: Scene) -> list[Variant]:
    fields = {**scene.fields, **implied(scene)}
    letters = fields["variants"]
    if not (2 <= len(letters) == len(set(letters) & set(LETTERS))):
        scene.problems.append("This link's list of variants is damaged. The first two are shown.")
        letters = "ab"
    boards = []
    for letter in letters:
        board, problems = address.resolved(fields, f"{letter}.")
        scene.problems += [f"Variant {letter.upper()}: {problem}" for problem in problems]
        boards.append(board)
    names = [
        fields.get(f"{letter}.label", "")[:LONGEST_LABEL] or _telling_name(board, boards)
        for letter, board in zip(letters, boards, strict=True)
    ]
    return [
        Variant(
            letter, name if names.count(name) == 1 else f"{name} ({letter.upper()})", solved(board)
        )
        for letter, name, board in zip(letters, names, boards, strict=True)
    ]


def _telling_name(board: Board, boards: list[Board]) -> str:
    """A name made of what sets this variant apart."""
    parts = [board.name] if len({other.name for other in boards}) > 1 else []
    for rule in RULE_NAMES:
        value = getattr(board.rules, rule)
        if len({getattr(other.rules, rule) for other in boards}) == 1:
            continue
        if rule == "finish":
            parts.append(FINISH_NAMES[value].capitalize() if not parts else FINISH_NAMES[value])
        elif value not in (False, None, "free") or rule == "start":
            parts.append(
                {"die": f"{value}", "cascade": rule, "again": rule}.get(
                    rule, f"{rule} {rule_text(value)}"
                )
            )
    return (", ".join(parts) or board.name)[:LONGEST_LABEL]


def described(variant: Variant) -> str:
    return f"{variant.game.board.name} · {rules_line(variant.game.rules)}"


def _added(scene: Scene, board: Board) -> Changes:
    letters = "".join(variant.letter for variant in variants(scene))
    free = next((letter for letter in LETTERS if letter not in letters), None)
    if free is None:
        raise ChainError(
            f"A comparison has a limit of {limits.VARIANTS} variants. Remove one first."
        )
    return {**implied(scene), **address.game_changes(board, f"{free}."), "variants": letters + free}


def _named(scene: Scene, args: Fields) -> Variant:
    for variant in variants(scene):
        if variant.letter == args.get("variant"):
            return variant
    raise ChainError("That variant is no longer here.")


def _duplicate(scene: Scene, args: Fields) -> Outcome:
    return Outcome(go=_added(scene, _named(scene, args).game.board))


def _remove(scene: Scene, args: Fields) -> Outcome:
    gone = _named(scene, args).letter
    left = "".join(variant.letter for variant in variants(scene) if variant.letter != gone)
    if len(left) < 2:
        raise ChainError("A comparison needs two variants.")
    return Outcome(
        go={key: None for key in KEYS if key.startswith(f"{gone}.")} | {"variants": left}
    )


def _send(scene: Scene, _: Fields) -> Outcome:
    present = any(variant.game.board == scene.board for variant in variants(scene))
    changes: Changes = {**implied(scene)} if present else _added(scene, scene.board)
    already = present and scene.fields.get("page") == "compare"
    return Outcome(go=changes | {"page": "compare"}, flash="That game is here already." * already)


def _open(scene: Scene, args: Fields) -> Outcome:
    board = _named(scene, args).game.board
    return Outcome(go={**implied(scene), **address.game_changes(board), "page": "edit"}, fresh=True)


ACTIONS = {
    "duplicate": Action(_duplicate),
    "remove-variant": Action(_remove),
    "send": Action(_send),
    "open-variant": Action(_open),
}
