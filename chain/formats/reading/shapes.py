"""The shapes that a single item can have: `label = value`, a pair, or named fields."""

from chain.formats.reading import vocabulary
from chain.formats.reading.syntax import (
    COMMA,
    LINK,
    NUMBER,
    OTHER,
    TEXT,
    WORD,
    Group,
    Item,
    Token,
    tokens,
)
from chain.formats.reading.vocabulary import FROM, TO

_JOINING = set("-–—>.*•/")


def numbers(flat: list[Token]) -> list[Token]:
    return [token for token in flat if token.kind == NUMBER]


def text_of(flat: list[Token]) -> str:
    return " ".join(token.text for token in flat)


def is_plain(flat: list[Token]) -> bool:
    """Whether every word is one that could be part of saying where a jump goes."""
    return all(
        set(vocabulary.words(token.text)) <= vocabulary.FILLER
        and not any(letter.isdigit() for letter in token.text)
        for token in flat
        if token.kind in (WORD, TEXT)
    )


def split_at_commas(statement: Item) -> list[Item]:
    pieces: list[Item] = [[]]
    for part in statement:
        if isinstance(part, Token) and part.kind == COMMA:
            pieces.append([])
        else:
            pieces[-1].append(part)
    return [piece for piece in pieces if piece]


def label_and_value(item: Item) -> tuple[str, Item]:
    """Split at the `=` or `:` that follows a name. With no name, the label is empty."""
    links = []
    for index, part in enumerate(item[:-1]):
        if isinstance(part, Token) and part.kind == LINK:
            links.append(index)
        elif numbers(tokens([part])) if isinstance(part, Group) else part.kind == NUMBER:
            break
    if not links or not links[0]:
        return "", item
    # In `name: Type = value` the name ends at the colon and the value starts after the `=`.
    assigning = [i for i in links if getattr(item[i], "text", "") == "="]
    return text_of(tokens(item[: links[0]])), item[(assigning or links)[0] + 1 :]


def pair(item: Item) -> tuple[Token, Token, str | None, bool] | None:
    """A jump said in one breath: its start, its end, its kind, and whether it is a map's entry.

    `16 -> 6`, `ladder 4 to 14`, `(4, 14)`, `board[4] = 14` and `put(4, 14)` are all pairs.
    """
    flat = tokens(item)
    if len(flat) > 24 or len(found := numbers(flat)) != 2 or not is_plain(flat):
        return None
    groups = [part for part in item if isinstance(part, Group)]
    if any(len(i) > 1 or isinstance(i[0], Group) for group in groups for i in group.items):
        return None
    if groups and vocabulary.end(label_and_value(item)[0]):
        return None  # `starts = [4, 17]` is two starts
    first, second = (next(i for i, t in enumerate(flat) if t is number) for number in found)
    between = flat[first + 1 : second]
    if any(t.text == "<-" or (t.kind == OTHER and t.text not in _JOINING) for t in between):
        return None
    kind = vocabulary.kind(text_of(flat))
    before = [vocabulary.end(text_of(side[-2:])) for side in (flat[:first], between)]
    said = [which and vocabulary.directed(which, kind) for which in before]
    if any(which and not direction for which, direction in zip(before, said, strict=True)):
        return None
    start, end = found[::-1] if said == [TO, FROM] else found
    if said != [TO, FROM] and (said[0] == TO or said[1] == FROM):
        return None
    return start, end, kind, any(token.kind == LINK for token in between)


def fields(items: list[Item]) -> tuple[dict[str, Token], str | None, list[str]] | None:
    """A record such as {"from": 4, "to": 14, "type": "ladder"}: its ends, kind and other keys."""
    ends: dict[str, Token] = {}
    kind, others = None, []
    if len(items) > 24:
        return None
    for item in items:
        label, value = label_and_value(item)
        token = value[0]
        if not label or len(value) > 1 or isinstance(token, Group):
            return None
        which = vocabulary.end(label)
        if which and (token.kind == NUMBER or label.lower() in (FROM, TO, "start", "end")):
            if ends.setdefault(which, token) is not token:
                return None
            kind = kind or vocabulary.kind(label)
        else:
            others.append(label)
            if label.lower() in ("type", "kind"):
                kind = vocabulary.kind_of_cell(token.text) or kind
    return (ends, kind, others) if ends else None
