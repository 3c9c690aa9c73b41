"""What the readers found, line by line, and the checks that turn it into a board."""

import re
from dataclasses import dataclass, field
from typing import Any

from chain.base import limits
from chain.base.errors import ChainError, LayoutError, quoted
from chain.boards.board import Board, jump_problem, one_line
from chain.boards.rules import RULE_NAMES, Rules, rule_value
from chain.boards.wording import layout_summary, listed
from chain.formats.reading import vocabulary
from chain.formats.reading.vocabulary import FROM, LADDER, SNAKE, TO

FORMAT = 1
_ASSUMED_SQUARES = 100
_SQUARE = re.compile(r"(-?\d{1,9})(?:[.,](?:0{1,2}|0{4,}))?")


@dataclass(frozen=True)
class Reading:
    board: Board
    summary: str  # "9 ladders, 10 snakes, 100 squares assumed"
    notes: tuple[str, ...]  # everything that was skipped or interpreted


@dataclass(frozen=True)
class _Found:
    line: int
    start: int
    end: int
    kind: str | None
    mapped: bool


@dataclass
class Findings:
    jumps: list[_Found] = field(default_factory=list)
    settings: dict[str, tuple[int, Any]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    has_jump_list: bool = False

    def problem(self, line: int, message: str) -> None:
        self.problems.append((line, message))

    def note(self, line: int, message: str) -> None:
        self.notes.append(f"Line {line}: {message}")

    def square(self, line: int, text: str) -> int | None:
        if match := _SQUARE.fullmatch(text):
            return int(match[1])
        if re.fullmatch(r"\d(\.\d{1,20})?[eE]\+?0?\d", text) and float(text).is_integer():
            return int(float(text))
        if re.fullmatch(r"\d{1,2}([,.' ]\d{3})", text):
            self.problem(line, f"{quoted(text)} is ambiguous. Write it with no separator.")
        elif re.fullmatch(r"\+\d+", text):
            self.problem(line, f"{quoted(text)} looks like a distance. Give the square instead.")
        else:
            self.problem(line, f"{quoted(text)} is not the number of a square.")
        return None

    def jump(self, line: int, start: str, end: str, kind: str | None, mapped: bool = False) -> None:
        first, last = self.square(line, start), self.square(line, end)
        if first is not None and last is not None:
            self.jumps.append(_Found(line, first, last, kind, mapped))

    def named_ends(self, line: int, ends: dict[str, str], kind: str | None) -> None:
        """A jump given as, say, {"top": "17", "bottom": "5"}."""
        directed = {vocabulary.directed(which, kind): text for which, text in ends.items()}
        if len(ends) == 2 and directed.keys() == {FROM, TO}:
            self.jump(line, directed[FROM], directed[TO], kind)
        elif len(ends) == 1:
            self.problem(line, f"The jump with square {listed(ends.values())} has only one end.")
        else:
            self.problem(line, f"Is the jump between {listed(ends.values())} a snake or a ladder?")

    def set(self, line: int, name: str, value: object) -> None:
        try:
            value = _setting_value(name, value)
        except ChainError as error:
            self.problem(line, str(error))
            return
        earlier_line, earlier = self.settings.setdefault(name, (line, value))
        if earlier != value:
            self.problem(line, f"{name} is already {quoted(earlier)}, on line {earlier_line}.")

    def reading(self, squares: int | None, name: str) -> Reading:
        values = {key: value for key, (_, value) in self.settings.items()}
        assumed = squares is None and "squares" not in values
        size = values.get("squares", _ASSUMED_SQUARES) if squares is None else squares
        size = limits.whole(size, "The number of squares", 2, limits.SQUARES)
        jumps = self._checked_jumps(size, assumed)
        if not (jumps or self.problems or self.has_jump_list or "squares" in values):
            raise LayoutError("No snakes or ladders were found. Write one a line, as in 16 -> 6.")
        given = {rule: values[rule] for rule in RULE_NAMES if rule in values}
        name = values.get("name") or name[: limits.NAME_LENGTH]
        try:
            rules = Rules(**given)
            board = Board(size, jumps, rules, name, values.get("source", ""), values.get("columns"))
        except ChainError as error:
            self.problem(min((self.settings[rule][0] for rule in given), default=1), str(error))
        if self.problems:
            raise LayoutError(f"Line {line}: {text}" for line, text in sorted(self.problems))
        notes = self.notes[:20] + [f"… and {len(self.notes) - 20:,} more."] * (len(self.notes) > 20)
        return Reading(board, layout_summary(board) + " assumed" * assumed, tuple(notes))

    def _checked_jumps(self, squares: int, assumed: bool) -> dict[int, int]:
        jumps: dict[int, int] = {}
        lines: dict[int, int] = {}
        for found in self._without_blanks():
            start, end = found.start, found.end
            if jumps.get(start) == end and not _kind_problem(found):
                self.note(found.line, f"{start} → {end} repeats line {lines[start]}.")
            elif problem := jump_problem(start, end, squares, jumps):
                if start in jumps:
                    problem += f" The first is on line {lines[start]}."
                elif assumed and max(start, end) >= squares:
                    problem += " That size was assumed: give the number of squares if it is wrong."
                elif end < 0:
                    problem += " Give the square that it leads to, not the distance."
                self.problem(found.line, problem)
            elif problem := _kind_problem(found):
                self.problem(found.line, problem)
            else:
                jumps[start], lines[start] = end, found.line
        return jumps

    def _without_blanks(self) -> list[_Found]:
        """Some maps list every square, with 0 or the square itself where there is no jump."""
        jumps = self.jumps
        for meaning, is_blank in (
            ("0", lambda j: j.mapped and j.end == 0 and j.kind != SNAKE),
            ("a square that maps to itself", lambda j: j.mapped and j.end == j.start),
        ):
            kept = [jump for jump in jumps if not is_blank(jump)]  # type: ignore[no-untyped-call]
            if (blanks := len(jumps) - len(kept)) > 1:
                self.notes.append(f"In this map {meaning} means no jump ({blanks:,} squares).")
                self.has_jump_list, jumps = True, kept
        return jumps


def _kind_problem(found: _Found) -> str | None:
    start, end = found.start, found.end
    if found.kind == SNAKE and end > start:
        return f"The snake {start} → {end} goes up. Swap its ends, or call it a ladder."
    if found.kind == LADDER and end < start:
        return f"The ladder {start} → {end} goes down. Swap its ends, or call it a snake."
    if found.kind is None and end == 0:
        return (
            f"Does {start} → 0 mean no jump, or a snake to square 0? "
            f"Remove it, or write “snake {start} to 0”."
        )
    return None


def _setting_value(name: str, value: object) -> object:
    if name in RULE_NAMES:
        return rule_value(name, value)
    if name == "name":
        return one_line(value, "A board's name", limits.NAME_LENGTH)
    if name == "source":
        return one_line(value, "A board's source", limits.SOURCE_LENGTH)
    if name != "format":
        return limits.whole(value, name, 2 if name == "squares" else 1, limits.SQUARES)
    if limits.whole(value, "format", 1, 10**9) > FORMAT:
        raise ChainError(f"This file has format {value}, which needs a newer snakechain.")
    return FORMAT
