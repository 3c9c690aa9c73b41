"""The user's text, and how a message points into it."""

import re
from bisect import bisect_right
from dataclasses import dataclass

import chardet

from chain.base import limits
from chain.base.caching import cached_property
from chain.base.errors import LayoutError, LimitError, quoted


def decoded(content: str | bytes) -> str:
    size = len(content.encode("utf-8", "replace") if isinstance(content, str) else content)
    if size > limits.INPUT_BYTES:
        raise LimitError("This input is past the limit of 1 MB.")
    if not isinstance(content, str):
        found = chardet.detect(
            content, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=size or 1
        )
        content = content.decode(found["encoding"] or "utf-8", "replace")
    text = re.sub("\r+\n?", "\n", content.lstrip("\ufeff").rstrip("\x1a\x00"))
    text = re.sub(r"(?m)^```\w*+$", "", text)  # the fence round a block of Markdown
    if text.startswith("{\\rtf"):
        raise LayoutError(
            "This is an RTF file. Save it as plain text, or copy its text and paste it."
        )
    if text.startswith(("PK\x03\x04", "%PDF")) or re.search("[\x00-\x08]", text):
        raise LayoutError(
            "This is not a text file. "
            "For a spreadsheet, save it as CSV, or copy its cells and paste them."
        )
    limits.check_input(text.count("\n"), limits.INPUT_LINES, "lines")
    limits.check_input(sum(1 for _ in re.finditer(r"\d++", text)), limits.INPUT_NUMBERS, "numbers")
    return text


@dataclass(frozen=True)
class Source:
    text: str

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line(self, place: int) -> int:
        return bisect_right(self.line_starts, place)

    def quote(self, start: int, end: int) -> str:
        return quoted(self.text[start : min(end, start + 200)])

    def quote_line(self, place: int) -> str:
        start = max(self.line_starts[self.line(place) - 1], place - 40)
        return quoted(self.text[start : start + 200].partition("\n")[0])
