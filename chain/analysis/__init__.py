"""Questions that are asked of a solved game."""
