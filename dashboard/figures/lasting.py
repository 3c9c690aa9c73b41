"""A figure that is still there once its notebook has been converted to HTML."""

from plotly import graph_objects as go
from plotly import io


class Figure(go.Figure):  # type: ignore[misc]
    def _ipython_display_(self) -> None:
        """Only Jupyter understands plotly's default output, so HTML goes with it."""
        if io.renderers.default == "plotly_mimetype":
            self.show(renderer="plotly_mimetype+notebook_connected")
        else:
            super()._ipython_display_()
