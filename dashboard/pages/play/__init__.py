"""The Play page: a game in progress."""
