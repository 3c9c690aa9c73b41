"""The syntax that typed lists, JSON and most languages' literals share: tokens and brackets."""

import json
import re
from dataclasses import dataclass, field
from typing import TypeAlias

from chain.base import budgets, limits
from chain.base.errors import LayoutError, LimitError

NUMBER, WORD, TEXT, LINK, COMMA, OTHER = "number", "word", "text", "link", "comma", "other"
# Skipped: space, comments, the "1." of a numbered list, and types such as [2]int or Map<K, V>.
_TOKEN = re.compile(
    r"""(?P<skip>^[^\S\n]*+(?:--\s|%)[^\n]*|^[^\S\n]*+\d++[.)](?=[ \t][^\d\n]*+\d++[^\d\n]++\d)
        |(?<=\])\[\d\](?=[a-z])|[^\S\n]+|[\u200b\ufeff]|(?:\#(?!N/A|[A-Z/0]+[!?])|//)[^\n]*|/\*.*?(?:\*/|\Z)
        |(?<=\w)<[A-Za-z ,<>\[\]]{0,60}>)
    |(?P<newline>\n)
    |(?P<text>"(?:[^"\\\n]|\\.){0,4000}+"|'(?:[^'\\\n]|\\.){0,4000}+'|[“„][^”“\n]{0,4000}+[”“]
        |‘[^’\n]{0,4000}+’)
    |(?P<link>-{1,3}>|={1,2}>|<-|:=|[:=→⇒⟶➔➜↦：])
    |(?P<number>(?:(?<![\d\s])[+−-]|(?<=[^\d\s]\s)[+−-])?\d+(?:\.\d+)?(?:[eE][+-]?\d+|L\b)?(?!\w))
    |(?P<word>\w+(?:['’]\w+)?)
    |(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<comma>[,;|，])|(?P<other>.)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass(slots=True)
class Token:
    kind: str
    text: str
    line: int


@dataclass(slots=True)
class Group:
    """What stands between two brackets, split at commas and line ends."""

    bracket: str
    line: int
    items: list["Item"] = field(default_factory=list)


Item: TypeAlias = list[Token | Group]


def scalar(text: str, line: int) -> Token:
    """A quoted value, which counts as a number if it is one."""
    is_number = re.fullmatch(r"\s*[+-]?\d+(\.\d+)?\s*", text)
    return Token(NUMBER, text.strip(), line) if is_number else Token(TEXT, text, line)


def too_deep(line: int) -> LimitError:
    return LimitError(f"Line {line}: this is nested past the limit of {limits.NESTING} levels.")


def statements(text: str) -> list[Item]:
    """One item for each line outside brackets."""
    stack, line = [Group("", 1, [[]])], 1
    for count, match in enumerate(_TOKEN.finditer(text)):
        if count % 4096 == 0:
            budgets.check()
        kind, raw, items = match.lastgroup or OTHER, match[0], stack[-1].items
        if kind == "open":
            if len(stack) > limits.NESTING:
                raise too_deep(line)
            _join_to_label(items)
            stack.append(Group(raw, line, [[]]))
            items[-1].append(stack[-1])
        elif kind == "close" and _CLOSERS.get(stack[-1].bracket) == raw:
            closed = stack.pop()
            closed.items = [item for item in closed.items if item]
        elif kind == "close" and len(stack) > 1:
            break
        elif kind == "newline" or (kind == COMMA and len(stack) > 1):
            if items[-1] and not (len(stack) > 1 and kind == "newline" and _is_open(items[-1])):
                items.append([])
        elif kind == TEXT:
            items[-1].append(scalar(_unquoted(raw), line))
        elif kind == NUMBER:
            items[-1].append(Token(NUMBER, raw.replace("−", "-").removesuffix("L"), line))
        elif kind != "skip":
            items[-1].append(Token(OTHER if kind == "close" else kind, raw, line))
        line += raw.count("\n")
    if len(stack) > 1:
        raise LayoutError(f"Line {stack[-1].line}: The “{stack[-1].bracket}” here is never closed.")
    return [item for item in stack[0].items if item]


def _is_open(item: Item) -> bool:
    """Whether an item ends in `:` or `=`, so that its value is on the next line."""
    return isinstance(item[-1], Token) and item[-1].kind == LINK


def _join_to_label(items: list[Item]) -> None:
    if not items[-1] and len(items) > 1 and _is_open(items[-2]):
        last = items[-2][-1]
        if isinstance(last, Token) and last.text != ":":  # "Snakes:" heads every line below it
            items.pop()


def _unquoted(raw: str) -> str:
    if "\\" in raw and raw[0] == '"':
        try:
            return str(json.loads(raw, strict=False))
        except ValueError:
            pass
    return raw[1:-1]


def tokens(item: Item) -> list[Token]:
    """An item's tokens, with its brackets opened out."""
    flat: list[Token] = []
    for part in item:
        if isinstance(part, Token):
            flat.append(part)
        else:
            for inner in part.items:
                flat += tokens(inner)
    return flat


def shown(item: Item) -> str:
    """Roughly what the user wrote, for a message."""
    return " ".join(
        part.text
        if isinstance(part, Token)
        else part.bracket + ", ".join(map(shown, part.items[:20])) + _CLOSERS[part.bracket]
        for part in item[:40]
    ).replace(" ,", ",")
