"""Which moves pass through some squares' jumps or repeats, and how often."""

from collections.abc import Sequence

import numpy as np

from chain.base.arrays import Floats, Ints, Mask, Square, sums_by
from chain.moves.landings import Route

NO_RIDE = -1


class Rides:
    """A *ride* is a leg from one of the `starts`, together with the rest of its route.

    `first` is by state and outcome. `start`, an index into `starts`, and `following` are by ride,
    and the rides are in order of their starts.
    """

    def __init__(
        self, starts: Sequence[Square], route: Ints, routes: Sequence[Route | None]
    ) -> None:
        index = {square: place for place, square in enumerate(starts)}
        linked: dict[Route, None] = {}
        for link in routes:
            while link and link not in linked:
                linked[link], link = None, link.rest
        rides = sorted((r for r in linked if r.leg.start in index), key=lambda r: r.leg.start)
        number = {ride: place for place, ride in enumerate(rides)}

        def first_in(link: Route | None) -> int:
            while link and link not in number:
                link = link.rest
            return number[link] if link else NO_RIDE

        self._count = len(starts)
        self.first: Ints = np.array([*map(first_in, routes), NO_RIDE])[route]
        self.start: Ints = np.array([index[ride.leg.start] for ride in rides], dtype=int)
        self.following: Ints = np.array([first_in(ride.rest) for ride in rides], dtype=int)

    def taking(self, start: int) -> Mask:
        """By state and outcome: whether the move goes on from this start, first or later."""
        takes = np.zeros(len(self.start) + 1, dtype=bool)  # the last entry is "no ride"
        going = rides = np.arange(len(self.start))
        while len(going):
            takes[going[self.start[rides] == start]] = True
            rides = self.following[rides]
            going, rides = going[rides != NO_RIDE], rides[rides != NO_RIDE]
        return takes[self.first]

    def counts(self, times: Floats) -> Floats:
        """By start, given how often each move of the table is made."""
        riding, rides = self.first != NO_RIDE, np.arange(len(self.start))
        carried, counts = (
            sums_by(self.first[riding], times[riding], len(rides)),
            np.zeros(self._count),
        )
        while len(rides):
            np.add.at(counts, self.start[rides], carried)
            rides = self.following[rides]
            rides, carried = rides[rides != NO_RIDE], carried[rides != NO_RIDE]
        return counts
