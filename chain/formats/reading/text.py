"""From a file's bytes to lines of text."""

import codecs
import re

from chain.base import limits
from chain.base.errors import LayoutError, LimitError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_MOST_LINES = 100_000


def decoded(content: str | bytes) -> str:
    size = len(content.encode("utf-8", "replace") if isinstance(content, str) else content)
    if size > limits.INPUT_BYTES:
        raise LimitError("This input is past the limit of 1 MB.")
    text = content if isinstance(content, str) else _from_bytes(content)
    text = re.sub("\r+\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a\x00"))
    if text.startswith(("PK\x03\x04", "%PDF")) or re.search("[\x00-\x08]", text):
        raise LayoutError(
            "This is not a text file. Save a spreadsheet as CSV, or copy its cells and paste them."
        )
    if text.count("\n") > _MOST_LINES:
        raise LimitError(f"This input is past the limit of {_MOST_LINES:,} lines.")
    return text


def _from_bytes(content: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "utf-8")
    if encoding == "utf-8" and content.count(0) > len(content) // 4:
        # UTF-16 with no mark: every other byte of plain letters and digits is 0.
        encoding = "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")
