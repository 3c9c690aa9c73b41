"""The Maths page."""
