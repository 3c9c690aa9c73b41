"""The Game of the Goose as a PRISM model, written from its rules and not from the move table."""

from collections import Counter
from itertools import product

_GEESE = {5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59}
_JUMPS, _INN, _WELLS, _FINISH = {6: 12, 42: 30, 58: 0}, 19, (31, 52), 63
_OPENINGS = {(4, 5): 53, (3, 6): 26}


def _end(square: int, low: int, high: int) -> int:
    if square == 0 and (low, high) in _OPENINGS:
        return _OPENINGS[low, high]
    step = low + high
    while square + step >= 1:
        square += step
        if square > _FINISH:
            square, step = 2 * _FINISH - square, -step
        if square not in _GEESE:
            break
    return _JUMPS.get(square, square)


def prism(players: int) -> str:
    """A command for each seat and square, so that Storm has no moves to work out."""
    seats = range(players)
    playing = " & ".join(f"p{seat}<{_FINISH}" for seat in seats)
    lines = ["dtmc", "module game", f"turn : [0..{players - 1}];"]
    lines += [f"p{seat} : [0..{_FINISH}]; waits{seat} : bool;" for seat in seats]
    for seat in seats:
        passes, own = f"(turn'={(seat + 1) % players})", f"[] turn={seat} & {playing}"

        def taken(square: int, seat: int = seat) -> str:
            return f"({' | '.join(f'p{other}={square}' for other in seats if other != seat)})"

        lines.append(f"{own} & waits{seat} -> (waits{seat}'=false) & {passes};")
        for square in sorted(set(range(_FINISH)) - _GEESE - _JUMPS.keys()):
            here = f"[] p{seat}={square} & turn={seat} & !waits{seat} & {playing}"
            if square in _WELLS:
                lines.append(f"{here} & !{taken(square)} -> {passes};")
                here += f" & {taken(square)}"
            ends = Counter(_end(square, *sorted(dice)) for dice in product(range(1, 7), repeat=2))
            moves = []
            for end, ways in ends.items():
                to = end if end in _WELLS else f"{taken(end)} ? {square} : {end}"
                waits = f" & (waits{seat}'=!{taken(end)})" if end == _INN else ""
                moves.append(f"{ways}/36 : (p{seat}'={to}){waits} & {passes}")
            lines.append(f"{here} -> {' + '.join(moves)};")
    lines += [f"[] !({playing}) -> true;", "endmodule", f"rewards {playing} : 1; endrewards"]
    lines += [f'label "won{seat}" = p{seat}={_FINISH};' for seat in seats]
    return "\n".join([*lines, f'label "over" = !({playing});'])
