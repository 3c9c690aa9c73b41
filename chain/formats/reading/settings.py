"""A board's name, size and rules, where the text gives them."""

import difflib
from typing import Any

from chain.base import limits
from chain.base.errors import ChainError, quoted
from chain.boards.board import one_line
from chain.boards.rules import RULE_NAMES, no_such_rule, rule_value
from chain.formats.reading import special, vocabulary
from chain.formats.reading.account import RULE, worded
from chain.formats.reading.ledger import Ledger, Remark, Setting
from chain.formats.reading.syntax import Bracket, Item, name_of, opened, shape

FORMAT = 2
_OF_FACES = ("die", "entry", "earns")


def took(name: str, label: Item, value: Item, ledger: Ledger) -> bool:
    """Notes `name = value` if it is a setting, or is a slip for one."""
    setting, first = vocabulary.setting(name), value[0]
    setting = "columns" if ledger.is_layout and name.lower() == "width" else setting
    if isinstance(first, Bracket) and special.is_named(name):
        return special.took(first, ledger)
    if isinstance(first, Bracket) and name.lower() == "words" and first.kind == "{":
        return special.took_words(first, ledger)
    if isinstance(first, Bracket) and setting == "rules" and first.kind == "{":
        for item in first.items:
            add_rule(item[:1], item[2:], ledger)
    elif (isinstance(first, Bracket) and (setting not in _OF_FACES or len(value) > 1)) or (
        setting in vocabulary.SIZES and shape(value) != "n" and not ledger.is_layout
    ):
        return False
    elif setting and setting != "rules":
        ledger.settings.append(
            Setting(setting, _text(setting, value), first.start, value[-1].end, ledger.is_layout)
        )
    elif ledger.is_layout:
        skip(label, value, ledger)
    else:
        return False
    return True


def skip(label: Item, value: Item, ledger: Ledger) -> None:
    """A layout's unknown key, unless it looks like a slip for a known one."""
    spelt = "".join(vocabulary.words(name_of(label)))[:30]
    span = label[0].start, value[-1].end
    if close := difflib.get_close_matches(spelt, vocabulary.SETTING_WORDS, n=1, cutoff=0.82):
        ledger.problems.append(
            Remark(label[0].start, label[-1].end, f"{{}} is unknown. Did you mean {close[0]}?")
        )
    else:
        ledger.left_out.append(Remark(*span, "a key that is not part of a board"))
        at = Remark(label[0].start, label[-1].end, "{} is not part of a board, and was skipped.")
        ledger.notes += worded(ledger.source, [at])


def add_rule(label: Item, value: Item, ledger: Ledger) -> None:
    name = name_of(label)
    rule = vocabulary.setting(name) or name
    if rule in RULE_NAMES and value:
        ledger.settings.append(
            Setting(rule, _text(rule, value), value[0].start, value[-1].end, True)
        )
    else:
        message = str(no_such_rule(name))
        ledger.unknown_rules.append(
            Remark((label or value)[0].start, (value or label)[-1].end, message)
        )


def _text(name: str, value: Item) -> str:
    text = ("" if name == "die" else " ").join(token.text for token in opened(value))
    return text.strip(",").replace("=", ":") if name == "die" else text


def values(ledger: Ledger) -> dict[str, Any]:
    """By name, all but the size. A program's `start` or `dice` is only a variable."""
    found: dict[str, Any] = {}
    ledger.problems += [] if ledger.is_program else ledger.unknown_rules
    for setting in ledger.settings:
        name = setting.name
        is_variable = ledger.is_program and not setting.declared
        if name in vocabulary.SIZES or is_variable or (setting.value == "null" and name != "entry"):
            continue
        try:
            value = _checked(setting)
        except ChainError as error:
            if setting.declared or name not in ("format", "columns"):
                ledger.refuse(setting, str(error))
            continue
        ledger.used.append(Remark(setting.start, setting.end, RULE))
        if found.setdefault(name, value) != value:
            ledger.refuse(setting, f"{name} is already given, as {quoted(found[name])}.")
        if name == "die" and setting.value.isdigit():
            ledger.notes.append(f"A die of {setting.value} was read as {value}.")
    return found


def _checked(setting: Setting) -> object:
    """Its value in the standard form."""
    name, text = setting.name, setting.value
    if name in RULE_NAMES:
        return rule_value(name, f"d{text}" if name == "die" and text.isdigit() else text)
    if name in ("name", "source"):
        longest = limits.NAME_LENGTH if name == "name" else limits.SOURCE_LENGTH
        return one_line(text, f"A board's {name}", longest)
    if name != "format":
        return limits.whole(text, name, 1, limits.SQUARES)
    if limits.whole(text, "format", 1, 10**9) > FORMAT:
        raise ChainError(f"This file has format {text}, which needs a newer snakechain.")
    return FORMAT
