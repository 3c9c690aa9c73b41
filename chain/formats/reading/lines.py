"""Lines that people type: headings, `16 -> 6`, and sentences. Code is handed on to `code`."""

import re
from collections.abc import Callable
from itertools import pairwise

from chain.formats.reading import code, vocabulary
from chain.formats.reading.ledger import Group, Ledger, Pair, Remark, Setting, add_named_ends, whole
from chain.formats.reading.syntax import (
    ARROW,
    NUMBER,
    Item,
    Token,
    count,
    name_of,
    opened,
    shape,
)
from chain.formats.reading.vocabulary import FROM, TO

# A line's shape has "f" for a word that names a start, ">" for one that names an end, "k" for
# "snake" or "ladder", "p" for another plain word, and "w" for the rest.
_JUMP = re.compile(r">[pk:]{0,3}n[,pk]{0,3}f[pk:]{0,3}n|n[pk,w]{0,4}?>[pk:>]{0,3}n")
_BARE_PAIR = re.compile(r"n(?:-{1,2}|[,:=|;]?)n")
_NOT_PAIRS = re.compile(r"nnn|n[,;|]n[,;|]n[,;|]n|n[.?>f]n|w[^nw]*+n")
_LIST_NUMBER = re.compile(r"#n[.:)]?|(?:^[-?|]?|(?<=k))n[.:)](?=[^n]*+n[^n]*+n)")
_OPENS_PLAINLY = re.compile(r"[^wn]*+n")  # no word before its first number is foreign to a board
_STRAY = re.compile(
    r"(?<!w)n|>[^w]*+$"
)  # in a line of jumps: a number or an arrow that is left over
_MEANT_AS_JUMP = re.compile(r"(?!p)[^wn]*+n[^w]*+|#w\??[,;]n|n[,;]#?w\??")


def read_lines(statements: list[Item], ledger: Ledger) -> None:
    _Lines(statements, ledger).read()


def _joined(statements: list[Item], ledger: Ledger) -> list[Item]:
    """With "4;25" as one line again, where the semicolon was no statement's end."""
    lines: list[Item] = []
    for item in statements:
        last = lines[-1] if lines else []
        same_line = last and "\n" not in ledger.source.text[last[-1].end : item[0].start]
        if (
            same_line
            and len(item) == 1
            and len(last) < 9
            and shape(last[-2:] + item).strip("nwt;") == ""
            and "=" not in shape(last)
        ):
            last += [Token(";", ";", item[0].start, item[0].start), *item]
        else:
            lines.append(item)
    return lines


def _is_code(item: Item) -> bool:
    form = shape(item)
    if re.fullmatch(r"[-?]?n=n[.,]?", form):
        return False
    for before, node in pairwise(item):
        if node.kind == "(" and before.kind == "w" and before.end == node.start:
            return True
    return bool(re.search(r"[=\[{]|^-?\([,(]*+$|^-?[wt]{1,3}:[nwt(]$", form)) or code.is_statement(
        item
    )


def _letter(token: Token) -> str:
    if token.kind not in "wt":
        return "?" if token.text == "<-" else token.kind
    if not vocabulary.is_plain(token.text) or any(map(str.isdigit, token.text[:80])):
        return "w"
    end = vocabulary.end(token.text)
    return {FROM: "f", TO: ">"}.get(end or "") or ("k" if vocabulary.kinds(token.text) else "p")


class _Lines:
    def __init__(self, statements: list[Item], ledger: Ledger) -> None:
        self._ledger, self._lines = ledger, _joined(statements, ledger)
        self._shapes = [shape(line) for line in self._lines]
        self._heading, self._heading_start = "", 0
        self._code = code.Reader(ledger)

    def read(self) -> None:
        for index, line in enumerate(self._lines):
            if self._is_heading(line):
                self._heading, self._heading_start = name_of([*opened(line)]), line[0].start
                self._leave_out(line, "a heading")
            elif vocabulary.setting(self._heading) == "rules" and re.match(
                "[wt][=:].", self._shapes[index]
            ):
                self._code.rule(line)
            elif _is_code(line):
                self._code.statement(line, self._heading, self._heading_start)
            elif not self._is_count(index):
                self._typed(line)
        self._code.finish()

    def _is_heading(self, line: Item) -> bool:
        """ "Ladders:", "Snakes (10)" or "[rules]", which labels the lines below."""
        if (
            not re.fullmatch(r"[-?|]*+([wt?]{1,6}\(?:?|\[)[-?|,]*+", shape(line))
            or count(line) > 1
            or code.is_statement(line)
        ):
            return False
        name = name_of([*opened(line)])
        adjacent = len(line) > 1 and line[-1].kind == "(" and line[-2].end == line[-1].start
        return not adjacent and (
            vocabulary.setting(name) == "rules"
            or (vocabulary.names_jumps(name) and (len(line) < 4 or vocabulary.is_plain(name)))
        )

    def _leave_out(self, line: Item, why: str) -> None:
        self._ledger.left_out.append(Remark(line[0].start, line[-1].end, why))

    def _run_after(self, index: int, pattern: str, most: int) -> int:
        """How many of the next lines, up to `most`, have this shape."""
        below = index + 1
        while below < min(len(self._lines), index + 1 + most) and re.fullmatch(
            pattern, self._shapes[below]
        ):
            below += 1
        return below - index - 1

    def _is_count(self, index: int) -> bool:
        """A line that says how many follow, as in a programming contest's input."""
        line, form = self._lines[index], self._shapes[index]
        if form not in ("n", "nn") or (form == "nn" and index):
            return False
        values = [whole(token) or 0 for token in opened(line)]
        pairs = self._run_after(index, "n[,>-]?n", len(self._lines))
        if form == "nn" and pairs > 1 and pairs in (values[1], sum(values)):
            message = (
                "Is {} a jump, or does it count the lines below? Write it with ->, or remove it."
            )
            self._ledger.problems.append(Remark(line[0].start, line[-1].end, message))
        elif form == "n" and values[0] == (pairs or self._run_after(index, "w{1,3}", 9)):
            self._leave_out(line, "a count of the lines below")
        else:
            return False
        return True

    def _group(self, line: Item, sure: bool) -> Group:
        start, kind = line[0].start, vocabulary.kind(self._heading)
        if not sure:
            return self._ledger.group(("sentence", start), "a sentence", start, named=False)
        name = self._heading if kind else "typed lines"
        return self._ledger.group(("typed", kind and self._heading_start), name, start, True, kind)

    def _typed(self, line: Item) -> None:
        flat = opened(line)
        form = "".join(map(_letter, flat))
        if not re.search(r"\d", self._ledger.source.text[line[0].start : line[-1].end]):
            return
        if re.fullmatch("np|pn|p[,;]n|[pw]{1,3}n", form) and self._is_size(flat):
            return
        if not self._has_named_heights(line, flat, form):
            self._pairs_in(line, flat, form)

    def _is_size(self, flat: list[Token]) -> bool:
        """ "30 squares", "squares,30" or "#define SIZE 30"."""
        name = vocabulary.setting(name_of([*flat]))
        if name in vocabulary.SIZES:
            number = next(token for token in flat if token.kind == NUMBER)
            self._ledger.settings.append(
                Setting(name or "", number.text, number.start, number.end, False)
            )
        return name in vocabulary.SIZES

    def _has_named_heights(self, line: Item, flat: list[Token], form: str) -> bool:
        """ "ladder top 25, bottom 4", where the order says nothing."""
        if form.count("n") != 2 or "w" in form or "p" not in form:
            return False
        places = [i for i, letter in enumerate(form) if letter == NUMBER]
        ends = {vocabulary.end(name_of([*flat[max(0, i - 2) : i]])): flat[i] for i in places}
        if set(ends) != {vocabulary.LOW, vocabulary.HIGH}:
            return False
        kind = vocabulary.kind(name_of([*flat])) or vocabulary.kind(self._heading)
        add_named_ends(self._group(line, True), {str(k): v for k, v in ends.items()}, kind)
        return True

    def _pairs_in(self, line: Item, flat: list[Token], form: str) -> None:
        found, rest = self._taken_apart(flat, form)
        kinds = {
            vocabulary.kind(token.text) for token, at in zip(flat, form, strict=True) if at == "k"
        }
        has_arrow = any(token.kind == ARROW for token in flat)
        is_sure = has_arrow or 0 < len(kinds) <= len(found) or _OPENS_PLAINLY.match(form)
        if found and (is_sure or not vocabulary.is_other(name_of([*flat]))):
            group, is_whole = (
                self._group(line, bool(is_sure)),
                not (is_sure and _STRAY.search(rest)),
            )
        elif not found and (
            _MEANT_AS_JUMP.fullmatch(rest) or (has_arrow and re.search("n>|>n", rest))
        ):
            group, is_whole = self._group(line, True), False
        else:
            self._leave_out(line, "text")
            return
        if is_whole:
            # Two bare numbers are a jump only among others, or under a heading.
            is_bare = not (kinds or ">" in form or vocabulary.kind(self._heading))
            group.lone = is_bare and not group.pairs and len(found) == 1
            group.pairs += self._with_kinds(flat, form, sorted(found))
        else:
            group.faults.append(Remark(line[0].start, line[-1].end, _fault(form)))

    def _taken_apart(self, flat: list[Token], form: str) -> tuple[list[tuple[int, int]], str]:
        """The places of each pair's two squares, and the shape of what is left."""
        found = []

        def left_out(why: str) -> Callable[[re.Match[str]], str]:
            def blank(match: re.Match[str]) -> str:
                self._ledger.left_out.append(
                    Remark(flat[match.start()].start, flat[match.end() - 1].end, why)
                )
                return " " * len(match[0])

            return blank

        def paired(match: re.Match[str]) -> str:
            places = [at for at in range(*match.span()) if match.string[at] == NUMBER]
            backwards = match[0][0] == ">"  # "to 14 from 4"
            found.append((places[backwards], places[not backwards]))
            return " " * len(match[0])

        rest = _LIST_NUMBER.sub(left_out("a list's numbering"), form[:200]) + form[200:]
        rest = _JUMP.sub(paired, rest)
        if found or not re.search("n[,;|]?n", rest):
            rest = re.sub("n(?=w?k)", left_out("a count"), rest)
        if _OPENS_PLAINLY.match(rest) and not _NOT_PAIRS.search(rest):
            rest = _BARE_PAIR.sub(paired, rest)
        return found, rest

    def _with_kinds(self, flat: list[Token], form: str, found: list[tuple[int, int]]) -> list[Pair]:
        """A pair has the kind that was named last before it, or else the line's or heading's."""
        words = [
            (i, vocabulary.kind(flat[i].text)) for i, letter in enumerate(form) if letter == "k"
        ]
        together = re.search("k[p?]k[^k]*+$", form[: found[0][0]])  # "snakes and ladders: …"
        follow = bool(words) and words[0][0] > found[0][1]  # "4 -> 14 ladder"
        pairs, kind, index = [], vocabulary.kind(self._heading), 0
        for number, (first, second) in enumerate(found):
            until = (
                first
                if not follow
                else found[number + 1][0]
                if number + 1 < len(found)
                else len(form)
            )
            while index < len(words) and words[index][0] < max(until, second):
                kind, index = None if together and not number else words[index][1], index + 1
            pairs.append(
                Pair(flat[first], flat[second], kind, mapped=form[first + 1 : second] in (":", "="))
            )
        return pairs


def _fault(form: str) -> str:
    if form.count("n") > 2:
        return "{} has more numbers than make whole jumps. Write each as 16 -> 6."
    if form.count("n") == 2:
        return "{} does not say which square leads to which. Write it as 16 -> 6."
    return "{} has only one square of a jump. Write it as 16 -> 6."
