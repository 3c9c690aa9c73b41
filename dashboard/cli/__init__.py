"""The `snakechain` command. It imports Dash only to serve."""
