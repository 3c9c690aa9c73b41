"""One module a page, each with `PAGE`, `layout` and `connect`, in the order of the header."""

from dashboard.pages import (
    board,
    compare,
    edit,
    generate,
    importing,
    jumps,
    loops,
    luck,
    maths,
    players,
    what_if,
)

MODULES = (board, compare, players, loops, jumps, luck, edit, importing, what_if, generate, maths)
LASTING = edit.LASTING
