"""What if: house rules for a length, then changes to the board, then other spinners."""
