"""Boards as outlines and as SVG: for the page, the notebook and paper."""
