"""A board to print and play on: one SVG page in black, white and grey."""

import html
import textwrap

import numpy as np

from chain.boards.board import Board
from chain.boards.grid import row_count
from chain.boards.rulebook import rule_sentences
from chain.boards.wording import effect_words
from chain.drawing import art
from chain.drawing.art import height_in_squares

# Millimetres: the part of a page that A4 and Letter both have, inside 8 mm margins.
_WIDTH, _HEIGHT = 194, 262
_TITLE_ROOM, _LINE, _LINE_LETTERS = 17, 5.0, 112


def sheet_svg(board: Board) -> str:
    sentences = [*rule_sentences(board)[:-1], "Take turns. The first to reach the finish wins."]
    lines = [line for sentence in sentences for line in textwrap.wrap(sentence, _LINE_LETTERS)]
    box_height = 13 + _LINE * len(lines)
    box_top = _HEIGHT - box_height - 0.5
    room, rows = box_top - _TITLE_ROOM - 5, height_in_squares(board)
    side = min((_WIDTH - 1) / board.columns, room / rows)
    left = (_WIDTH - side * (board.columns - 1)) / 2
    top = _TITLE_ROOM + (room - side * rows) / 2
    bottom = top + side * (row_count(board.squares, board.columns) - 0.5)
    title_size = min(9, 300 / len(board.name))
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
            f'width="{_WIDTH}mm" height="{_HEIGHT}mm" font-family="Helvetica, Arial, sans-serif">',
            _text(_WIDTH / 2, 11, board.name, title_size, 'text-anchor="middle" font-weight="700"'),
            f'<g transform="translate({left:.3f} {bottom:.3f}) scale({side / 100:.5f})" '
            'stroke-linejoin="round" stroke-linecap="round">',
            *_squares(board),
            *_jumps(board),
            *_labels(board),
            "</g>",
            f'<rect x="0.5" y="{box_top}" width="{_WIDTH - 1}" height="{box_height}" rx="2" '
            'fill="none" stroke="#000" stroke-width="0.3"/>',
            _text(5, box_top + 7, "Rules", 4.2, 'font-weight="700"'),
            *(_text(5, box_top + 13 + _LINE * i, line, 3.6) for i, line in enumerate(lines)),
            "</svg>",
        ]
    )


def _text(x: float, y: float, words: str, size: float, more: str = "") -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.2f}" {more}>{html.escape(words)}</text>'
    )


def _path(paths: list[art.Path], fill: str, stroke: str = "none", width: float = 0) -> str:
    """In hundredths of a square, with y downwards."""
    outline = "".join(
        "M" + "L".join(f"{100 * p.real:.1f} {-100 * p.imag:.1f}" for p in path.tolist())
        for path in paths
    )
    return f'<path d="{outline}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>'


def _shade(board: Board, square: int) -> str:
    if square in (board.rules.start, board.squares):
        return "#cfcfcf"
    return "#fff" if square % 2 else "#ededed"


def _drawn_squares(board: Board) -> range:
    return range(0 if art.uses_square_zero(board) else 1, board.squares + 1)


def _squares(board: Board) -> list[str]:
    points, parts = art.places(board), []
    for square in _drawn_squares(board):
        height = 100 if square else 60
        x, y = 100 * points[square].real - 50, -100 * points[square].imag - height / 2
        parts.append(
            f'<rect x="{x:.0f}" y="{y:.0f}" width="100" height="{height}" '
            f'fill="{_shade(board, square)}" stroke="#000" stroke-width="1.2"/>'
        )
    # A small arrowhead on each edge that a token crosses shows the way.
    steps = np.diff(points[1:])
    head = np.array([-0.045 + 0.06j, 0.06, -0.045 - 0.06j, -0.045 + 0.06j])
    edges = points[1:-1] + steps / 2 + np.where(steps.imag, 0.3, -0.34j)
    arrows = [edge + step * head for edge, step in zip(edges, steps, strict=True)]
    return [*parts, _path(arrows, "#444")]


def _jumps(board: Board) -> list[str]:
    shapes, badges = art.drawn(board), art.badges(board)
    return [
        _path(shapes.rungs, "none", "#222", 2.5),
        _path(shapes.rails, "none", "#000", 4),
        _path(shapes.tongues, "none", "#000", 1.5),
        _path(shapes.bodies, "#8a8a8a", "#000", 1.5),
        _path(shapes.markings + shapes.eyes, "#fff"),
        _path(shapes.pupils, "#000"),
        _path(badges.dark, "#000", "#fff", 1.5),
        _path(badges.pauses, "#fff"),
        _path(badges.light, "#fff", "#000", 1.5),
        _path(badges.arrows, "#000"),
    ]


def _labels(board: Board) -> list[str]:
    """Drawn last, each on a plate of its square's shade, so that no jump hides a number."""
    points, parts = art.places(board), []

    def plated(square: int, x: float, y: float, words: str, size: float, letter: float) -> None:
        parts.append(
            f'<rect x="{x - 3:.0f}" y="{y - 0.85 * size:.0f}" rx="5" height="{size}" '
            f'width="{letter * len(words) + 6:.0f}" fill="{_shade(board, square)}"/>'
            + _text(x, y, words, size, 'font-weight="700"')
        )

    for square in _drawn_squares(board):
        x, y = 100 * points[square].real - 44, -100 * points[square].imag
        plated(square, x, y - (26 if square else 6), f"{square}", 23, 12.8)
        if word := {board.rules.start: "START", board.squares: "FINISH"}.get(square):
            # Above the middle of the square, where jumps end.
            plated(square, x + (0 if square else 22), y - 7, word, 17, 11)
        if effect := board.special.get(square):
            plated(square, x, y - 11, effect_words(effect).upper(), 10.5, 6.6)
    return parts
