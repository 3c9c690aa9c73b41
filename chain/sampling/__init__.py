"""Games played with random numbers, from the move table alone."""
