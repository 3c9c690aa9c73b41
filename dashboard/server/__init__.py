"""The Dash app as a whole, and the web server round it."""
