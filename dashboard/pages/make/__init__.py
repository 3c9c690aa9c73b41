"""Making a board, and comparing variants."""
