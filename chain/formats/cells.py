"""Users' text in a spreadsheet's cell, which would run what begins like a formula."""

import re

_FORMULA = r"""'*+\s*+["=+\-@]"""


def as_text(cell: str) -> str:
    """An apostrophe keeps it text, also after a separator that the spreadsheet may split at."""
    return re.sub(rf"(^|[;,])(?={_FORMULA})", r"\1'", cell)


def as_written(cell: str) -> str:
    return re.sub(rf"(^|[;,])'(?={_FORMULA})", r"\1", cell)
