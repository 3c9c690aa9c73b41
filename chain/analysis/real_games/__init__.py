"""Games that people really play: one in progress, and a tally of finished ones."""
