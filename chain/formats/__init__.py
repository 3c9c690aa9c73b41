"""Boards as text: layout files, and whatever else people keep a board in."""
