"""Answers as HTML, for a notebook or a file of their own."""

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


def html_page(title: str, head: str, body: str) -> str:
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title>{head}</head><body>{body}</body></html>"
    )
