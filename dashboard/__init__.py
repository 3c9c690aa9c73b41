"""The dashboard and the command. Public here: the two figures of a game, for notebooks."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dashboard.figures.notebook import board_figure, length_figure

__all__ = ["board_figure", "length_figure"]


def __getattr__(name: str) -> object:
    """Imported on first use, so that the command is ready for Ctrl+C before numpy loads."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from dashboard.figures import notebook

    return getattr(notebook, name)
