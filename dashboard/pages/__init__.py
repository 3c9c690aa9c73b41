"""One module a page. The first page of each section is the one that the header opens."""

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

PAGES = {
    module.PAGE.name: module.PAGE
    for module in (
        board,
        compare,
        players,
        loops,
        jumps,
        luck,
        edit,
        importing,
        what_if,
        generate,
        maths,
    )
}
PAGE_ACTIONS = board.ACTIONS | luck.ACTIONS | importing.ACTIONS | generate.ACTIONS
