"""A folder for each section of the header. Each page has `PAGE`, `layout` and `connect`."""

from dashboard.pages.board import page as board
from dashboard.pages.compare import grid
from dashboard.pages.compare import page as compare
from dashboard.pages.design import edit, generate, importing
from dashboard.pages.design.what_if import page as what_if
from dashboard.pages.explore import jumps, loops, luck, players, strategy
from dashboard.pages.maths import page as maths
from dashboard.pages.play import page as play

MODULES = (
    board,
    play,
    compare,
    grid,
    players,
    loops,
    jumps,
    luck,
    strategy,
    edit,
    importing,
    what_if,
    generate,
    maths,
)
LASTING = (*edit.LASTING, *play.LASTING)
