"""A figure that is still there once its notebook has been converted to HTML."""

from itertools import chain, repeat

from plotly import graph_objects as go
from plotly import io

# A kernel's first figure carries plotly.js, so that the page needs no network. The later ones
# link to it, in case that first output is cleared.
_RENDERERS = chain(["notebook"], repeat("notebook_connected"))


class Figure(go.Figure):  # type: ignore[misc]
    def _ipython_display_(self) -> None:
        """Only Jupyter understands plotly's default output, so HTML goes with it."""
        if io.renderers.default == "plotly_mimetype":
            self.show(renderer=f"plotly_mimetype+{next(_RENDERERS)}")
        else:
            super()._ipython_display_()
