"""One reader for a board in any form that people keep one. Input is parsed, never evaluated.

text ─▶ a table with a header (`tables`), or
        TOML (`toml`), or anything else (`syntax`) ─▶ statements ─▶ `meaning`
     ─▶ `findings`, which checks them all and makes the board
"""

from chain.base import budgets
from chain.formats.reading.findings import Findings, Reading
from chain.formats.reading.meaning import read_statements
from chain.formats.reading.syntax import statements
from chain.formats.reading.tables import read_table
from chain.formats.reading.text import decoded
from chain.formats.reading.toml import toml_statements

__all__ = ["Reading", "read"]


def read(content: str | bytes, squares: int | None = None, name: str = "") -> Reading:
    """The board in this text, and what was understood. `name` is used if the text gives none."""
    text = decoded(content)
    findings = Findings()
    with budgets.answering("Reading the board"):
        document = toml_statements(text)
        if document is not None or not read_table(text, findings):
            read_statements(document or statements(text), findings)
        return findings.reading(squares, name)
