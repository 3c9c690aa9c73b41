"""How an answer displays in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape


def html_table(caption: str, rows: Iterable[Sequence[str]], heads: Sequence[str] = ()) -> str:
    """Each row begins with its label."""
    head = "".join(f'<th scope="col">{escape(each)}</th>' for each in heads)
    parts = [f"<caption>{escape(caption)}</caption>", head and f"<thead><tr>{head}</tr></thead>"]
    for label, *cells in rows:
        figures = "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        parts.append(f'<tr><th scope="row">{escape(label)}</th>{figures}</tr>')
    return f"<table>{''.join(parts)}</table>"
