"""Questions about a table of players."""
