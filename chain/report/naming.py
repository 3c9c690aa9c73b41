"""Names for variants, made of what sets each apart."""

from collections.abc import Sequence

from chain.boards.board import Board
from chain.boards.table import Table, seconds
from chain.boards.wording import RULE_IS_OFF, counted, rule_phrases

LONGEST_LABEL = 60


def telling_names(boards: Sequence[Board], tables: Sequence[Table] = ()) -> list[str]:
    every = list(map(_phrases, boards, tables or [Table()] * len(boards)))
    return [_telling_name(own, every) for own in every]


def _phrases(board: Board, table: Table) -> dict[str, str]:
    return rule_phrases(board.rules) | {
        "players": counted(table.players, "player"),
        "pace": f"{seconds(table.pace)} a turn",
        "seats": "; ".join(table.handicaps(board)),
        "name": board.name,
    }


def _telling_name(own: dict[str, str], every: list[dict[str, str]]) -> str:
    differing = [key for key in own if len({other[key] for other in every}) > 1]
    without = RULE_IS_OFF | {"seats": "no handicap"}
    parts = [own[key] or without.get(key, "") for key in differing if key != "name"]
    rules = ", ".join(filter(None, parts))
    if rules and "name" not in differing:
        # A die keeps its small d.
        return shorten(rules if rules[1].isdigit() else rules[0].upper() + rules[1:], LONGEST_LABEL)
    # The board's name gives way first, since the rules may be all that tells two apart.
    name = shorten(own["name"], max(LONGEST_LABEL - len(rules) - 2, 20))
    return shorten(f"{name}, {rules}" if rules else name, LONGEST_LABEL)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2 - 1]}…{text[-(most // 2) :]}"
