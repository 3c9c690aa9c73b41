"""Games with a choice: each decision, and what choosing well is worth."""
