"""Which groups are the board: those that are named as jumps, or that look like nothing else."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from chain.base.arrays import Jump
from chain.base.caching import cached_property
from chain.base.errors import quoted
from chain.boards.wording import listed
from chain.formats.reading import vocabulary
from chain.formats.reading.ledger import Group, Ledger, Pair, Remark, whole

_MOST_CANDIDATES = 200
_MOST_OFFERED = 30
_IN_DOUBT = "in doubt"


@dataclass(eq=False)
class Candidate:
    group: Group
    pairs: list[Pair]  # without a map's blanks
    jumps: set[Jump] = field(default_factory=set)
    why_not: str = ""  # empty if it is used

    @property
    def is_calls(self) -> bool:
        """Any function can take two numbers, so this is the weakest evidence."""
        return self.group.lone and not any(pair.mapped for pair in self.pairs)

    @cached_property
    def ways(self) -> set[bool]:
        """True for up, and False for down."""
        return {
            pair.kind == vocabulary.LADDER
            if pair.kind
            else pair.step > 0
            if pair.step
            else (whole(pair.second) or 0) > (whole(pair.first) or 0)
            for pair in self.pairs
        }


def _without_blanks(pairs: list[Pair]) -> list[Pair]:
    """Some maps list every square, with 0, -1 or the square itself where there is no jump."""

    def blank(pair: Pair) -> object:
        end = whole(pair.second)
        is_none = (end == 0 and pair.kind != vocabulary.SNAKE) or end == -1
        return pair.mapped and (is_none or end == whole(pair.first))

    kept = [pair for pair in pairs if not blank(pair)]
    return kept if len(pairs) - len(kept) > 1 else pairs


def _unlike_jumps(each: Candidate, largest: int, is_program: bool) -> str:
    """Why a group with no telling name is something else; empty if it could well be jumps."""
    group, jumps = each.group, each.jumps
    starts = sorted({start for start, _ in jumps})
    values = [abs(square) for jump in jumps for square in jump]
    fitting = [(a, b) for a, b in jumps if 0 < a <= largest and -largest <= b <= largest and a != b]
    # One pair may be all of a map, or of a sentence; one tuple or call could be anything.
    could_be_one = jumps and (
        each.pairs[0].kind and not vocabulary.is_plural(group.name)
        if group.lone
        else not is_program and (each.pairs[0].mapped or not group.family)
    )
    if vocabulary.is_other(group.name) and not group.name.startswith("the tests of"):
        return "named as something else"
    if len(jumps) < (3 if is_program and group.lone else 2) and not could_be_one:
        return "not in a list of their like"
    if min(len(fitting), len(starts) + (not is_program)) < 0.7 * (len(jumps) + len(group.faults)):
        return "not squares of one board"
    if max(values) <= (10 if len(jumps) > 2 else 6) or (
        all(value % 5 == 0 for value in values) and len(jumps) > 1
    ):
        return "too small or too round to be jumps"
    if len(starts) > 3 and all(b - a == 1 for a, b in pairwise(starts)):
        return "a numbered series"
    if 2 * len({end for _, end in jumps}) < len(jumps):
        return "mostly the same number"
    return ""


def candidates(ledger: Ledger, largest: int) -> tuple[list[Candidate], list[Remark]]:
    """Every group with a verdict on it, and what is in doubt. No jump goes past `largest`."""
    every = []
    for group in sorted(ledger.groups.values(), key=lambda group: group.start):
        pairs = _without_blanks(group.pairs)
        jumps = {(whole(pair.first) or 0, whole(pair.second) or 0) for pair in pairs}
        every.append(Candidate(group, pairs, jumps))
    named = [
        c
        for c in every
        if c.group.named and not (c.group.lone and len(c.jumps) < 2 and not c.group.faults)
    ]
    sound = [
        c for c in named if c.pairs and not c.group.faults and max(map(max, c.jumps)) <= largest
    ]
    covered = set().union(*(c.ways for c in sound))
    used: list[Candidate] = []
    unnamed = sorted(
        set(every) - set(named), key=lambda c: (c.is_calls, -len(c.jumps), c.group.start)
    )
    for each in named:
        if ledger.is_program and each not in sound and _is_spare(each, covered):
            each.why_not = "not pairs of squares, beside a list that is"
    for each in unnamed:
        each.why_not = (
            "under an unknown key"
            if ledger.is_layout
            else _unlike_jumps(each, largest, ledger.is_program)
        )
    hopeful = [each for each in (*named, *unnamed) if not each.why_not]
    doubts: list[Remark] = []
    for each in hopeful:
        if len(used) + len(doubts) > _MOST_CANDIDATES:
            each.why_not = _IN_DOUBT
            doubts.append(
                Remark(
                    each.group.start,
                    each.group.start,
                    "There are too many lists to tell which is the board.",
                )
            )
            continue
        if doubt := _weigh(each, used):
            doubts.append(Remark(each.group.start, each.group.start, doubt))
    return every, doubts


def offered(every: list[Candidate], ticked: Collection[str] | None) -> dict[str, Candidate]:
    """The groups that the user may tick, by key, with their ticks applied if they have."""
    worth = [each for each in every if each.why_not in ("", _IN_DOUBT) or len(each.jumps) > 1]
    worth.sort(key=lambda each: (bool(each.why_not), each.why_not != _IN_DOUBT, -len(each.jumps)))
    in_order = sorted(worth[:_MOST_OFFERED], key=lambda each: each.group.start)
    by_key = {f"{each.group.start}:{each.group.name}": each for each in in_order}
    for key, each in by_key.items() if ticked is not None else ():
        if key in (ticked or ()):
            each.why_not = ""
        elif each.why_not in ("", _IN_DOUBT):
            each.why_not = "unticked"
    return by_key


def _is_spare(each: Candidate, covered: set[bool]) -> bool:
    """Whether a named list that cannot be read may be passed over: it is how they are drawn."""
    kind = vocabulary.kind(each.group.name)
    ways = {kind == vocabulary.LADDER} if kind else {True, False}
    is_partly_read = each.pairs and each.group.faults and vocabulary.is_plain(each.group.name)
    return ways <= covered and not is_partly_read


def _weigh(each: Candidate, used: list[Candidate]) -> str:
    """Adds it to `used`, or says why not. A question is returned if that is only a guess."""
    name, ways = quoted(each.group.name), each.ways
    if (
        each.jumps
        and not each.group.faults
        and each.jumps <= set().union(*(other.jumps for other in used))
    ):
        each.why_not = "jumps that are given twice"
        return ""
    if each.is_calls and not each.group.named and len(set().union(*(o.ways for o in used))) == 2:
        each.why_not = "arguments of some other function"
        return ""
    family = each.group.family
    rivals = [
        other
        for other in used
        if other.ways & ways and (not each.group.named or (family and family == other.group.family))
    ]
    if rivals and all(other.jumps <= each.jumps and not other.group.faults for other in rivals):
        for other in rivals:
            other.why_not = "jumps that are given twice"
            used.remove(other)
    elif rivals:
        each.why_not = _IN_DOUBT
        others = listed((quoted(other.group.name) for other in rivals), 4)
        if each.group.named:
            return (
                f"Is {name} another variant of {others}, or more of the same board? Remove one, "
                "or put them in one list."
            )
        return (
            f"Does {name} hold jumps too, beside {others}? If so, put them in one list; if not, "
            "remove it."
        )
    used.append(each)
    if not each.group.named and len(each.jumps) < 2:
        return f"Is the one pair in {name} a jump? If so, write it as 16 -> 6."
    return ""
