"""Makes boards of a wanted length."""
