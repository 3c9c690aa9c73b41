"""Learning and teaching the mathematics."""
