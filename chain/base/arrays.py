"""Names for the kinds of value that the mathematics passes around."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Square: TypeAlias = int
Jump: TypeAlias = tuple[Square, Square]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = Any  # a scipy.sparse array
_Number = TypeVar("_Number", bound=np.generic)

TIE = 1e-12  # chances this close, relatively, count as equal


def point_mass(size: int, where: int) -> Floats:
    vector = np.zeros(size)
    vector[where] = 1.0
    return vector


def first_peak(values: Floats) -> int:
    """The lowest index whose value ties with the largest."""
    return int(np.argmax(values >= values.max() * (1 - TIE)))


def frozen(values: NDArray[_Number]) -> NDArray[_Number]:
    """Cached results are shared, so a caller must not be able to change one in place."""
    values.flags.writeable = False
    return values


def sums_by(places: Ints, amounts: Floats, size: int) -> Floats:
    """The total of the amounts at each place."""
    return np.bincount(places.ravel(), amounts.ravel(), size).astype(float, copy=False)
