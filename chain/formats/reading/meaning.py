"""What statements mean. Whatever holds a number is read, noted or refused, never dropped."""

import difflib
import re
from dataclasses import dataclass, replace

from chain.base import budgets
from chain.base.errors import quoted
from chain.boards.rules import RULE_NAMES, no_such_rule
from chain.formats.reading import vocabulary
from chain.formats.reading.findings import Findings
from chain.formats.reading.shapes import (
    fields,
    is_plain,
    label_and_value,
    numbers,
    pair,
    split_at_commas,
    text_of,
)
from chain.formats.reading.syntax import COMMA, NUMBER, OTHER, Group, Item, Token, shown, tokens
from chain.formats.reading.vocabulary import FROM, TO

# Two numbers joined as a jump's are, and not part of a date or a time.
PAIR = re.compile(
    r"(?<![\d/:.-])\d{1,3}\s*(?:-+>|=+>|→|\bto\b|[,;\t-])\s*\d{1,3}(?![\d/:.-])", re.IGNORECASE
)


@dataclass(frozen=True)
class _Context:
    kind: str | None = None
    label: str = ""  # the outermost name, while none has said that these are jumps
    mapped: bool = False


def read_statements(statements: list[Item], findings: Findings) -> None:
    _Reader(findings).read(statements)


class _Reader:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._vectors: dict[str | None, dict[str, list[Token]]] = {}
        self._under_odd_names: dict[str, int] = {}
        self._under_known_name = False

    def read(self, statements: list[Item]) -> None:
        section, record = "", Group("{", 0)
        for statement in statements:
            flat = tokens(statement)
            heading = _heading(statement, flat)
            if heading is not None:
                self._close(record, section)
                section, record = heading, Group("{", statement[0].line)
                self._findings.has_jump_list |= _names_jumps(heading)
            elif vocabulary.setting(section) == "rules":
                self._rule(statement)
            elif section and len(numbers(flat)) == 1 and fields([statement]):
                record.items.append(statement)  # one field of a record that spans several lines
                if len(record.items) == 2:
                    self._close(record, section)
            else:
                self._statement(statement, flat, _Context(vocabulary.kind(section)))
        self._close(record, section)
        self._pair_vectors()
        if self._under_known_name or len(self._under_odd_names) > 1:
            for label, line in self._under_odd_names.items():
                self._findings.problem(
                    line, f"Does {quoted(label)} hold jumps? Name it jumps, or remove it."
                )

    def _close(self, record: Group, section: str) -> None:
        if record.items:
            self._group(record, _Context(vocabulary.kind(section)))
            record.items = []

    def _statement(self, statement: Item, flat: list[Token], context: _Context) -> None:
        while statement and _is_punctuation(statement[-1]):
            statement = statement[:-1]
        while statement and _is_punctuation(statement[0]):
            statement = statement[1:]
        if not statement or self._setting(statement):
            return
        text = text_of(flat)
        started = self._findings.jumps or self._vectors
        is_prose = not is_plain(flat) and all(
            isinstance(part, Token) and part.text not in ("=", ":=", "<-") for part in statement
        )
        titled = not (started or PAIR.search(text) or vocabulary.kind(text[:8]))
        titled = titled and not re.match(r"# [A-Z]", text)  # a spreadsheet's #REF!
        if is_prose and titled and flat[0].kind != NUMBER and len(numbers(flat)) != 2:
            self._findings.note(flat[0].line, f"{quoted(text)} was skipped as a title.")
            return
        pieces = split_at_commas(statement)
        if all(len(numbers(tokens(piece))) < 2 for piece in pieces) and len(numbers(flat)) == 2:
            pieces = [statement]
        label = label_and_value(pieces[0])[0]
        if len(pieces) > 1 and vocabulary.kind(label):
            context = _Context(vocabulary.kind(label))
        for piece in pieces:
            self._item(piece, context)

    def _item(self, item: Item, context: _Context) -> None:
        budgets.check()
        if self._setting(item):
            return
        label, value = label_and_value(item)
        flat = tokens(item)
        if label and vocabulary.setting(label) == "rules" and isinstance(value[-1], Group):
            for rule in value[-1].items:
                self._rule(rule)
        elif not numbers(flat):
            self._wordy(item, label, value)
        elif label and len(value) == 1 and isinstance(value[0], Token):
            self._unknown(value[0].line, label, item)
        elif found := pair(item):
            start, end, kind, linked = found
            self._jump(start, end, replace(context, kind=kind or context.kind, mapped=linked))
        elif (group := _only_group(value)) and (label or is_plain(flat[:1]) or group is value[0]):
            name = label or text_of([part for part in value if isinstance(part, Token)])
            self._group(group, _entered(context, name), name)
        else:
            self._unreadable(item)

    def _group(self, group: Group, context: _Context, label: str = "") -> None:
        flat_items = [item for item in group.items if len(item) == 1 and isinstance(item[0], Token)]
        listed = numbers([token for item in flat_items for token in tokens(item)])
        named = fields(group.items)
        if named and not any(vocabulary.setting(key) == "squares" for key in named[2]):
            self._record(group.line, named[0], named[1] or context.kind, context)
        elif listed and len(flat_items) == len(group.items) and (which := vocabulary.end(label)):
            if self._vectors.setdefault(context.kind, {}).setdefault(which, listed) is not listed:
                self._findings.problem(group.line, f"{quoted(label)} is given twice.")
        elif len(listed) == 2 and len(flat_items) == len(group.items) and (found := pair([group])):
            self._jump(found[0], found[1], replace(context, kind=found[2] or context.kind))
        elif listed:
            self._unreadable([group])
        else:
            for item in group.items:
                self._item(item, context)

    def _record(
        self, line: int, ends: dict[str, Token], kind: str | None, context: _Context
    ) -> None:
        line = min((token.line for token in ends.values()), default=line)
        self._findings.named_ends(line, {which: t.text for which, t in ends.items()}, kind)
        self._under_known_name |= not context.label

    def _jump(self, start: Token, end: Token, context: _Context) -> None:
        self._findings.jump(start.line, start.text, end.text, context.kind, context.mapped)
        if context.label:
            self._under_odd_names.setdefault(context.label, start.line)
        else:
            self._under_known_name = True

    def _pair_vectors(self) -> None:
        for kind, vectors in self._vectors.items():
            line = min(vector[0].line for vector in vectors.values())
            ends = {vocabulary.directed(which, kind): vector for which, vector in vectors.items()}
            if ends.keys() != {FROM, TO} or len(ends[FROM]) != len(ends[TO]):
                self._findings.problem(line, "The starts and ends must be two lists of one length.")
                continue
            for start, end in zip(ends[FROM], ends[TO], strict=True):
                self._jump(start, end, _Context(kind))

    def _setting(self, item: Item) -> bool:
        flat = tokens(item[:9]) if len(item) <= 3 and isinstance(item[-1], Token) else []
        if len(flat) in (2, 3) and len(numbers(flat)) == 1 and is_plain(flat[1:-1]):
            said = text_of([token for token in flat if token.kind != NUMBER])
            if vocabulary.setting(said) == "squares":  # "30 squares", or "squares,30"
                self._findings.set(flat[0].line, "squares", numbers(flat)[0].text)
                return True
        label, value = label_and_value(item)
        name = vocabulary.setting(label)
        if name in (None, "rules") or (name != "die" and isinstance(value[0], Group)):
            return False
        if name in ("start", "source", "entry", "finish") and len(numbers(tokens(value))) > 1:
            return False
        self._set(name or "", value)
        return True

    def _set(self, name: str, value: Item) -> None:
        first = value[0]
        if isinstance(first, Group):
            text = "".join(f"{''.join(t.text for t in tokens(item))}," for item in first.items)
            text = text.replace("=", ":")
        else:
            text = ("" if name == "die" else " ").join(token.text for token in tokens(value))
        if name == "die" and text.isdigit():
            self._findings.note(first.line, f"A die of {text} was read as d{text}.")
            text = f"d{text}"
        if text != "null" or name == "entry":
            self._findings.set(first.line, name, text)

    def _rule(self, item: Item) -> None:
        label, value = label_and_value(item)
        name = vocabulary.setting(label) or label
        if not label:
            self._findings.problem(item[0].line, f"{quoted(shown(item))} is not a rule = value.")
        elif name in RULE_NAMES:
            self._set(name, value)
        else:
            self._findings.problem(item[0].line, str(no_such_rule(label)))

    def _wordy(self, item: Item, label: str, value: Item) -> None:
        """An item with no number of its own."""
        line = item[0].line
        if isinstance(value[-1], Group) and (label or len(value) == 1):
            self._findings.has_jump_list |= _names_jumps(label)
            for inner in value[-1].items:
                self._item(inner, _Context(vocabulary.kind(label)))
        elif label:
            self._unknown(line, label, item)
        elif re.search(r"\d", text_of(tokens(item))):
            self._unreadable(item)
        elif vocabulary.words(shown(item)):
            self._findings.note(line, f"{quoted(shown(item))} was skipped as text.")

    def _unknown(self, line: int, label: str, item: Item) -> None:
        spelt = "".join(vocabulary.words(label))
        close = difflib.get_close_matches(spelt[:30], vocabulary.SETTING_WORDS, n=1, cutoff=0.82)
        text = shown(item)
        if close:
            self._findings.problem(line, f"{quoted(label)} is unknown. Did you mean {close[0]}?")
        elif (
            re.search(r"\d", label)
            or vocabulary.end(label)
            or PAIR.search(text)
            or (
                _names_jumps(label) and len(vocabulary.words(label)) == 1 and re.search(r"\d", text)
            )
        ):
            self._unreadable(item)
        else:
            self._findings.note(line, f"{quoted(label)} is not part of a board, and was skipped.")

    def _unreadable(self, item: Item) -> None:
        self._findings.problem(
            item[0].line, f"{quoted(shown(item))} cannot be read. Write a jump as 16 -> 6."
        )


def _is_punctuation(part: Token | Group) -> bool:
    return isinstance(part, Token) and part.kind in (COMMA, OTHER)


def _names_jumps(label: str) -> bool:
    return bool(vocabulary.kinds(label) or vocabulary.JUMP_WORDS & set(vocabulary.words(label)))


def _heading(statement: Item, flat: list[Token]) -> str | None:
    """The text of "Ladders:", "Snakes (10)" or "[rules]", which labels the lines below."""
    text = text_of(flat)
    bare = [part for part in statement if isinstance(part, Token)]
    if len(flat) > 8 or numbers(bare) or len(numbers(flat)) > 1 or label_and_value(statement)[0]:
        return None
    if re.search(r"\d", text_of(bare)) or (numbers(flat) and not vocabulary.kind(text_of(bare))):
        return None
    if vocabulary.setting(text) == "rules" or (_names_jumps(text) and is_plain(flat)):
        return text
    return text if vocabulary.kind(text) and not numbers(flat) else None


def _entered(context: _Context, label: str) -> _Context:
    if _names_jumps(label):
        return _Context(vocabulary.kind(label) or context.kind)
    if (
        context.kind
        or not vocabulary.words(label)
        or set(vocabulary.words(label)) <= vocabulary.FILLER
    ):
        return context
    return replace(context, label=context.label or label)


def _only_group(value: Item) -> Group | None:
    """The one group that holds all of a value's numbers, as in `map[int]int{…}` or `c(…)`."""
    numbered = [part for part in value if numbers(tokens([part]))]
    return numbered[0] if len(numbered) == 1 and isinstance(numbered[0], Group) else None
