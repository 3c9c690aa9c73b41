"""The address as typed values, and what the server remembers. No Dash here."""
