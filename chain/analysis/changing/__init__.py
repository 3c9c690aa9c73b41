"""What a change to the board, or its die, would do."""
